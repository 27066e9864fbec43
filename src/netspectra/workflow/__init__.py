"""Config schema, job planning, fingerprints and resources."""
