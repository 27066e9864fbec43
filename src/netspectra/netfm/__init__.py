"""NetFM: input features, networks, pretraining and inference."""
