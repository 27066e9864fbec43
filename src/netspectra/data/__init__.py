"""The dataset catalog, downloads, dataset formats and graph generators."""
