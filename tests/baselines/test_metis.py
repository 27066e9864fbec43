from netspectra.baselines.metis import partition
from netspectra.data.generators import generate_power_law
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


def test_different_seeds_give_different_partitions():
    view = View(generate_power_law(2000, 3, seed=0), classes=5)
    assert len({partition(view, Context(seed, METHODS["metis"].params)).tobytes() for seed in range(3)}) == 3
