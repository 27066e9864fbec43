"""In-context classifier: experts fitted to the given labels, combined by a pretrained gating network."""
