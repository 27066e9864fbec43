"""Cached features. Each is a separate module, so that each has its own code fingerprint."""
