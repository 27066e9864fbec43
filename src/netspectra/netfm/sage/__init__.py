"""NetFM's published GraphSAGE encoder, `netfm_sage`."""
