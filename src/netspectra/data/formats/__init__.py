"""One module per dataset file format, each with `load(directory, **options) -> Graph`."""
