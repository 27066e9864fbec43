"""Option values and their labels. The CLI imports this module at start-up, so it has no slow imports."""

from dataclasses import dataclass

MODES = {"graph": "Graph", "model": "Model", "runs": "Runs"}
TASKS = {"classify": "Classification", "links": "Link prediction"}
SAMPLES = {"ego": "Ego", "walk": "Random walk", "community": "Community"}
LAYOUTS = {
    "spring": "Spring",
    "kamada-kawai": "Kamada-Kawai",
    "spectral": "Spectral",
    "circular": "Circular",
    "community": "Community",
    "embedding": "Embedding",
}
SAMPLE_SIZE_RANGE = 2, 20_000


@dataclass(frozen=True)
class InitialView:
    """Initial values of the page's controls.

    Attributes
    ----------
    dataset
        Name of a dataset in the catalog or the config.
    dim
        2 or 3.
    layout, sample, mode, task
        Keys of `LAYOUTS`, `SAMPLES`, `MODES` and `TASKS`.
    size
        Maximum number of nodes in the sample.
    attributes
        Whether the model receives node attributes.
    """

    dataset: str = "digits"
    dim: int = 2
    layout: str = "spring"
    sample: str = "ego"
    size: int = 2000
    mode: str = "graph"
    task: str = "classify"
    attributes: bool = False
