"""The Altair charts that all studies share."""
