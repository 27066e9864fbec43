"""NetFM's node classifier."""
