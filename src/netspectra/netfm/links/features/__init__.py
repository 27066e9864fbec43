"""The link model's input features."""
