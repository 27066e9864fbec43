"""The `netspectra` command."""
