"""SLURM's partitions, submissions and job states. Imports only the standard library, to start quickly."""
