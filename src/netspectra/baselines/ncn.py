"""Neural Common Neighbour link prediction (Wang, Yang and Zhang, 2024).

One GCN layer embeds the nodes. A pair is scored from the product of its endpoints' embeddings and the sum of
its common neighbours'.
"""

import numpy as np
import scipy.sparse as sp
import torch
from torch import nn

from netspectra.baselines.parameters import get_integer, get_number
from netspectra.features.attributes import get_scaled_attributes
from netspectra.graph import Graph
from netspectra.models.dropout import apply_dropout
from netspectra.models.layers import Linear
from netspectra.models.message_passing import SparseOperator, multiply_pair_rows, select_rows
from netspectra.models.threads import limit_torch_threads
from netspectra.models.trainer import compute_supervised_loss, fit_model
from netspectra.spectral.operators import add_self_loops, normalise_symmetric
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import compute_validation_score
from netspectra.tasks.views import View

PAIR_BATCH_SIZE = 8192
BATCH_EDGE_FRACTION = 0.3
EARLY_STOPPING_EPOCHS = 100
EMBEDDING_DROPOUT, DECODER_DROPOUT, NEIGHBOUR_DROPOUT = 0.3, 0.05, 0.4
"""The paper's rates for Cora."""


def links(view: View, context: Context) -> np.ndarray:
    """Train NCN on the visible edges, and score the query pairs.

    An epoch is one step on a batch of edges, which are removed from the graph for that step.

    Parameters
    ----------
    view
        A link prediction view. Its first validation set selects the epoch.
    context
        `params` holds `width`, `epochs`, `learning_rate` and `input_dropout`.

    Returns
    -------
    logits
        Shape (query_count,).
    """
    graph, edges, rng = view.graph, view.graph.edges(), np.random.default_rng(context.seed)
    batch_size = min(int(np.ceil(BATCH_EDGE_FRACTION * len(edges))), PAIR_BATCH_SIZE // 2)
    valid, operators = view.valid[0], build_operators(graph)
    valid = valid[np.arange(min(len(valid), PAIR_BATCH_SIZE))]  # the pairs are shuffled
    torch.manual_seed(context.seed)
    model = NCN(graph, get_integer(context, "width", 1), get_number(context, "input_dropout", 0, 0.99))

    def compute_loss() -> torch.Tensor:
        positives = rng.choice(edges, batch_size, replace=False)
        pairs = np.concatenate([positives, rng.integers(graph.node_count, size=positives.shape)])
        logits = model(*build_operators(graph.drop_edges(positives)), pairs)
        return compute_supervised_loss(logits, np.repeat([1, 0], batch_size))

    @torch.no_grad()
    def predict(pairs: np.ndarray) -> np.ndarray:
        batches = np.array_split(pairs, 1 + len(pairs) // PAIR_BATCH_SIZE)
        return torch.cat([model(*operators, batch) for batch in batches]).cpu().numpy()

    with limit_torch_threads(graph.edge_count):
        fit_model(
            model.to(context.device),
            compute_loss,
            lambda: compute_validation_score(predict(valid.items), valid.targets),
            get_integer(context, "epochs", 1),
            get_number(context, "learning_rate", 0, 1),
            weight_decay=0,
            early_stopping_epochs=EARLY_STOPPING_EPOCHS,
            use_mixed_precision=False,
        )
        return predict(view.queries)


def build_operators(graph: Graph) -> tuple[sp.csr_array, sp.csr_array]:
    """Return the unweighted adjacency, and its GCN normalisation."""
    adjacency = graph.adjacency.sign()
    return adjacency, normalise_symmetric(add_self_loops(adjacency))


class NCN(nn.Module):
    """The encoder and the decoder. It computes only the embeddings that a batch of pairs needs.

    Parameters
    ----------
    graph
        Provides the attributes. Without any, each node has a learned input vector.
    width
        The width of all layers.
    input_dropout
        The dropout rate of the attributes.
    """

    def __init__(self, graph: Graph, width: int, input_dropout: float) -> None:
        super().__init__()
        if graph.attributes is None:
            self.inputs, self.input_dropout = sp.eye_array(graph.node_count, format="csr"), 0.0
        else:
            self.inputs, self.input_dropout = get_scaled_attributes(graph), input_dropout
        bound = self.inputs.shape[1] ** -0.5
        self.input_weight = nn.Parameter(torch.empty(self.inputs.shape[1], width).uniform_(-bound, bound))
        self.input_bias = nn.Parameter(torch.zeros(width))
        self.neighbour_mlp = nn.Sequential(_Block(width, normalise=False), _Block(width))
        self.sum_mlp = nn.Sequential(_Block(width, normalise=False), _Block(width))
        self.sum_scale = nn.Parameter(torch.ones(()))
        self.product_mlp = _Block(width)
        self.output_mlp = nn.Sequential(_Block(width), Linear(width, 1))

    def forward(self, adjacency: sp.csr_array, propagation: sp.csr_array, pairs: np.ndarray) -> torch.Tensor:
        """Return the logit of each row of `pairs`, on the graph whose `build_operators` are given."""
        common, neighbours = _drop_empty_columns(adjacency[pairs[:, 0]].multiply(adjacency[pairs[:, 1]]))
        nodes = np.union1d(pairs, neighbours)
        embedding = self._embed_nodes(propagation[nodes])
        products = self.product_mlp(multiply_pair_rows(embedding, np.searchsorted(nodes, pairs)))
        messages = select_rows(embedding, np.searchsorted(nodes, neighbours))
        # A common neighbour is dropped with either of its two edges.
        sums = self._multiply(
            common, messages + self.neighbour_mlp(messages), 1 - (1 - NEIGHBOUR_DROPOUT) ** 2
        )
        logits: torch.Tensor = self.output_mlp(products + self.sum_scale * self.sum_mlp(sums))
        return logits[:, 0]

    def _embed_nodes(self, propagation_rows: sp.csr_array) -> torch.Tensor:
        block, sources = _drop_empty_columns(propagation_rows)
        hidden = self._multiply(self.inputs[sources], self.input_weight, self.input_dropout) + self.input_bias
        return self._multiply(block, apply_dropout(hidden, EMBEDDING_DROPOUT, self.training), 0)

    def _multiply(self, matrix: sp.csr_array, dense: torch.Tensor, dropout_rate: float) -> torch.Tensor:
        """Return `matrix @ dense`, with dropout on the entries of `matrix`."""
        operator = SparseOperator(matrix, str(dense.device))
        return operator(dense, apply_dropout(operator.values, dropout_rate, self.training))


class _Block(nn.Module):
    """A linear layer, optional layer normalisation, dropout and ReLU."""

    def __init__(self, width: int, normalise: bool = True) -> None:
        super().__init__()
        self.layers = nn.Sequential(Linear(width, width), nn.LayerNorm(width) if normalise else nn.Identity())

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return apply_dropout(self.layers(inputs), DECODER_DROPOUT, self.training).relu()


def _drop_empty_columns(matrix: sp.csr_array) -> tuple[sp.csr_array, np.ndarray]:
    """Return the non-empty columns of `matrix`, and their indices."""
    columns = np.unique(matrix.indices)
    return matrix[:, columns], columns
