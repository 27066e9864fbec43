"""Thread counts by graph size. On a small graph, a second thread triples the training time."""

from collections.abc import Iterator
from contextlib import contextmanager

EDGES_PER_THREAD = 500_000


def estimate_thread_count(edge_count: int) -> int:
    """Return the number of threads that training on `edge_count` edges can use efficiently."""
    return 1 + edge_count // EDGES_PER_THREAD


@contextmanager
def limit_torch_threads(edge_count: int) -> Iterator[None]:
    """Cap torch's thread count at `estimate_thread_count(edge_count)` inside the context."""
    import torch  # the planner imports this module without torch

    previous_count = torch.get_num_threads()
    torch.set_num_threads(min(previous_count, estimate_thread_count(edge_count)))
    try:
        yield
    finally:
        torch.set_num_threads(previous_count)
