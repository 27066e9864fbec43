from contextlib import nullcontext
from pathlib import Path

import pytest

MIRROR = Path(__file__).parents[2] / "shared" / "datasets"


@pytest.fixture(scope="session")
def mirror():
    """The directory of the dataset mirror. The test is skipped if it is missing."""
    if not MIRROR.is_dir():
        pytest.skip("needs a mirror of the real datasets at ../shared/datasets")
    return MIRROR


@pytest.fixture(
    params=[pytest.param(name, marks=getattr(pytest.mark, name)) for name in ("fake_gpu", "cuda")]
)
def gpu(request):
    """The name of a non-CPU device. The test must run a matrix product on it."""
    import torch
    from fake_gpu import DEVICE, MatmulRecorder, emulate_gpu

    if (is_cuda := request.param == "cuda") and not torch.cuda.is_available():
        pytest.skip("no GPU")
    with nullcontext() if is_cuda else emulate_gpu(), MatmulRecorder() as recorder:
        yield "cuda" if is_cuda else DEVICE.type
    assert recorder.used_other_device
