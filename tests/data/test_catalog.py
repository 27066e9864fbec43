import csv
import subprocess
import sys

import pydantic
import pytest

from netspectra.data.catalog import Dataset, DatasetFile, catalog


def test_every_entry_has_a_credit_a_node_count_and_urls():
    for name, dataset in catalog().items():
        assert dataset.credit and dataset.nodes, name
        assert all(file.urls for file in dataset.files), name


def test_catalog_matches_the_mirror_manifest(mirror):
    with (mirror / "MANIFEST.tsv").open() as manifest:
        rows = {(row["dataset"], row["file"]): row for row in csv.DictReader(manifest, delimiter="\t")}
    mirrored = {name for name, _ in rows} & set(catalog())
    assert len(mirrored) >= 30
    for name in mirrored:
        dataset = catalog()[name]
        for file in dataset.files:
            row = rows[name, file.name]
            assert (file.sha256, list(file.urls)) == (row["sha256"], row["urls"].split())
            assert file.binding == ("REBUILT" not in row["note"] and "believed" not in row["note"])
            assert (dataset.nodes, dataset.edges) == (int(row["nodes"]), int(row["edges"]))


@pytest.mark.parametrize("name", ["../up", "/etc/passwd", "a/../../b", ""])
def test_file_name_must_be_inside_the_dataset_directory(name):
    with pytest.raises(pydantic.ValidationError, match="relative path"):
        DatasetFile(name=name)


def test_unknown_field_is_rejected():
    with pytest.raises(pydantic.ValidationError, match="clases"):
        Dataset(loader="a:b", clases=3)


def test_loading_the_catalog_does_not_import_numpy():
    code = "import sys, netspectra.data.catalog as c; c.catalog(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
