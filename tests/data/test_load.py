import numpy as np
import pytest

from netspectra.data.catalog import Dataset, catalog
from netspectra.data.load import load_dataset
from netspectra.errors import UserError
from netspectra.store import load_graph, save_graph

NOT_MIRRORED = {"ogbn_arxiv", "ogbn_proteins", "ogbn_mag", "road_net_ca"}
OFFLINE = [name for name, dataset in catalog().items() if not dataset.files]
MIRRORED = [name for name in catalog() if name not in {*OFFLINE, *NOT_MIRRORED}]


@pytest.mark.parametrize("name", MIRRORED)
def test_mirrored_graph_has_the_expected_counts(mirror, name):
    dataset = catalog()[name]
    graph = load_dataset(dataset, mirror / name)
    assert (graph.node_count, graph.edge_count) == (dataset.nodes, dataset.edges)
    assert graph.class_count == dataset.classes
    assert len(np.unique(graph.names)) == dataset.nodes


@pytest.mark.parametrize("name", OFFLINE)
def test_an_offline_graph_loads_and_can_be_stored(tmp_path, name):
    graph = load_dataset(catalog()[name], tmp_path)
    save_graph(tmp_path / "graph.npz", graph)
    assert np.array_equal(load_graph(tmp_path / "graph.npz").edges(), graph.edges())
    assert graph.weighted == (name == "les_miserables")


@pytest.mark.parametrize("field", ["nodes", "edges", "classes", "official_splits", "attributes"])
def test_count_mismatch_names_the_field(tmp_path, field):
    with pytest.raises(UserError, match=rf"{field} = \d+ \(expected 99\)"):
        load_dataset(catalog()["karate"].model_copy(update={field: 99}), tmp_path)


def test_an_entry_without_counts_is_not_checked(tmp_path):
    karate = catalog()["karate"]
    assert load_dataset(Dataset(loader=karate.loader, options=karate.options), tmp_path).class_count == 2


def test_corrupt_file_error_states_the_fix(tmp_path):
    (tmp_path / "texas.npz").write_bytes(b"PK\x03\x04 truncated")
    with pytest.raises(UserError, match="Delete"):
        load_dataset(catalog()["texas"], tmp_path)


def test_missing_file_error_states_the_fix(tmp_path):
    with pytest.raises(UserError, match=r"is missing texas\.npz.*downloads"):
        load_dataset(catalog()["texas"], tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"generator": "powerlaw"}, "Did you mean 'power_law'"), ({"generator": "power_law", "n": 1}, "'n'")],
)
def test_unknown_generator_or_parameter_raises(tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        load_dataset(Dataset(loader=catalog()["power_law"].loader, options=options), tmp_path)
