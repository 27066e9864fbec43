"""A job's torch device, and the notices about it that the run's closing lines repeat."""

import logging
import os
from pathlib import Path
from uuid import uuid4

from netspectra.errors import UserError
from netspectra.slurm.status import LOGS_VARIABLE

UNUSABLE_GPU, CPU_FALLBACK = "unusable-gpu.txt", "cpu-fallback"
ALLOCATION_VARIABLES = "SLURM_JOB_GPUS", "SLURM_STEP_GPUS", "SLURM_GPUS_ON_NODE"

log = logging.getLogger(__name__)


def select_device(requested: str) -> str:
    """Return the torch device for the config's `site.device`."""
    if requested == "cpu":
        return "cpu"
    import torch

    if torch.cuda.is_available():
        _check_gpu()
        return "cuda"
    if requested == "cuda":
        message = "site.device is cuda, but torch finds no GPU. Install a CUDA build, or set it to auto."
        _write_notice(UNUSABLE_GPU, message)
        raise UserError(message)
    log.warning("torch finds no GPU, so this job runs on the CPU")
    if any(map(os.environ.get, ALLOCATION_VARIABLES)):
        _write_notice(f"{CPU_FALLBACK}-{uuid4().hex}.txt", torch.__version__)
    return "cpu"


def list_device_notices() -> list[str]:
    """Return what this run's jobs reported about their GPUs, one line for each cause."""
    if LOGS_VARIABLE not in os.environ:
        return []
    directory = Path(os.environ[LOGS_VARIABLE])
    notices = [path.read_text() for path in directory.glob(UNUSABLE_GPU)]
    if fallbacks := list(directory.glob(f"{CPU_FALLBACK}-*")):
        notices.append(
            f"{len(fallbacks)} job(s) ran on the CPU inside a GPU allocation, as torch "
            f"{fallbacks[0].read_text()} found no GPU. Install a CUDA build that the nodes' driver supports, "
            "or set site.device to cpu."
        )
    return notices


def _check_gpu() -> None:
    """Launch a kernel: `is_available` is true even for a card that torch has no kernels for."""
    import torch

    try:
        torch.ones(1, device="cuda").add(1).item()
    except RuntimeError as error:
        if "no kernel image" not in str(error):
            raise  # a busy or faulty card: a retry may get another
        major, minor = torch.cuda.get_device_capability()
        message = (
            f"torch {torch.__version__} has no kernels for the {torch.cuda.get_device_name()} "
            f"(sm_{major}{minor}); it has {', '.join(torch.cuda.get_arch_list())}. Install a build for that "
            "card (V100 and P100: torch 2.14 for CUDA 12.6), or select another with site.gpu_type."
        )
        _write_notice(UNUSABLE_GPU, message)
        raise UserError(message) from error


def _write_notice(name: str, text: str) -> None:
    if directory := os.environ.get(LOGS_VARIABLE):
        Path(directory).mkdir(parents=True, exist_ok=True)
        Path(directory, name).write_text(text)
