"""What one job's process runs: its submission, its supervisor and its script."""
