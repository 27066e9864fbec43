import numpy as np
import pytest
import torch
from torch_geometric.data import Batch, Data
from torch_geometric.transforms import HalfHop as ReferenceHalfHop

from netspectra import HalfHop
from netspectra.errors import UserError

EDGES = torch.tensor([[0, 1, 1, 2, 2, 3], [1, 0, 2, 1, 2, 0]])  # self-loop at node 2; node 4 is isolated


def make_data(edge_index=EDGES, **attributes):
    return Data(x=torch.arange(10.0).view(5, 2) ** 2, edge_index=edge_index, y=torch.arange(5), **attributes)


def list_sorted_edges(graph):
    return sorted(map(tuple, graph.edge_index.T.tolist()))


@pytest.mark.parametrize("p", [0, 0.5, 1])
def test_result_matches_torch_geometric(p):
    results = []
    for transform in HalfHop(0.3, p), ReferenceHalfHop(0.3, p):
        torch.manual_seed(1)
        results.append(transform(make_data()))
    actual, expected = results
    assert list_sorted_edges(actual) == list_sorted_edges(expected)
    torch.testing.assert_close(actual.x, expected.x)
    assert torch.equal(actual.slow_node_mask, expected.slow_node_mask)


def test_p_0_is_identity():
    result = HalfHop(p=0)(make_data())
    assert list_sorted_edges(result) == list_sorted_edges(make_data()) and torch.equal(
        result.x, make_data().x
    )
    assert not result.slow_node_mask.any()


def test_p_1_subdivides_all_edges_except_self_loops():
    original = make_data(num_nodes=5)
    result = HalfHop(alpha=0.25, p=1)(original)
    assert result.num_nodes == 10 and result.validate()
    assert [edge for edge in list_sorted_edges(result) if max(edge) < 5] == [(2, 2)]
    assert {(3, 9), (9, 0), (0, 9)} == {edge for edge in list_sorted_edges(result) if 9 in edge}
    torch.testing.assert_close(result.x[9], 0.25 * original.x[3] + 0.75 * original.x[0])
    assert len(result.x[~result.slow_node_mask]) == len(result.y)
    assert (
        original.num_nodes == 5
        and torch.equal(original.edge_index, EDGES)
        and "slow_node_mask" not in original
    )


@pytest.mark.parametrize("edge_index", [None, torch.empty(2, 0, dtype=torch.long)])
def test_edgeless_graph_is_unchanged(edge_index):
    result = HalfHop()(make_data(edge_index))
    assert result.num_nodes == 5 and result.num_edges == 0


def test_new_edges_inherit_weights_and_x_is_optional():
    result = HalfHop()(Data(edge_index=EDGES, edge_weight=torch.arange(6.0), num_nodes=5))
    assert result.edge_weight[(result.edge_index == 9).any(dim=0)].tolist() == [5, 5, 5]


def test_each_call_resamples_and_repeated_transform_preserves_mask():
    torch.manual_seed(0)
    assert np.ptp([HalfHop(p=0.5)(make_data()).num_nodes for _ in range(10)]) > 0
    assert (~HalfHop()(HalfHop()(make_data())).slow_node_mask).sum() == 5


def test_slow_nodes_inherit_batch_index():
    result = HalfHop()(Batch.from_data_list([make_data(), make_data()]))
    assert torch.equal(*result.batch[result.edge_index])


def test_p_above_1_raises_user_error():
    with pytest.raises(UserError, match=r"in \[0, 1\]; got alpha=0\.5, p=1\.5"):
        HalfHop(p=1.5)


def test_edge_labels_are_unchanged():
    original = make_data(edge_label=torch.arange(6.0), edge_label_index=EDGES.flip(1))
    result = HalfHop()(original)
    assert torch.equal(result.edge_label, original.edge_label)
    assert torch.equal(result.edge_label_index, original.edge_label_index)
