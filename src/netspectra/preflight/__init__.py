"""What a run would cost, and what would make it fail: the command `netspectra plan`."""
