"""NetFM's community detection."""
