"""NetFM's link model."""
