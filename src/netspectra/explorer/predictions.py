"""Run a checkpoint in a subprocess that the page can poll and stop."""

import atexit
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from netspectra.digests import compute_digest, compute_file_digest
from netspectra.explorer.workspace import Workspace
from netspectra.registry import FEATURES, METHODS, PRETRAINERS, RELEASED
from netspectra.store import save_json
from netspectra.tasks.table import TASKS

WORKER_MODULE = "netspectra.explorer.worker"


@dataclass(frozen=True)
class PredictionRequest:
    """Arguments of one worker process.

    Attributes
    ----------
    graph, checkpoint
        File paths. The graph's filename contains its content hash.
    model
        A key of `PRETRAINERS`.
    task
        `NODES` or `LINKS`.
    shots
        Training examples per class, or None for all.
    seed
        Seed of the split and the model.
    epochs
        Number of fine-tuning epochs.
    attributes
        Whether the model receives node attributes.
    """

    graph: str
    checkpoint: str
    model: str
    task: str
    shots: int | None
    seed: int
    epochs: int
    attributes: bool


class _Worker(NamedTuple):
    result_path: Path
    process: subprocess.Popen


def find_checkpoints(workspace: Workspace) -> dict[str, Path]:
    """Find the checkpoints that the page can select.

    Parameters
    ----------
    workspace
        Provides the value of `--checkpoint`.

    Returns
    -------
    dict
        Paths by label: the `--checkpoint` file, the released checkpoint, then those under `outputs/`.
    """
    user_checkpoints = {workspace.checkpoint.name: workspace.checkpoint} if workspace.checkpoint else {}
    run_checkpoints = {
        f"{model}, from {path.parts[1]}": path
        for model in PRETRAINERS
        for path in sorted(Path("outputs").glob(f"*/pretrain/{model}/model.safetensors"))
    }
    return user_checkpoints | {"netfm, as released": RELEASED} | run_checkpoints


class PredictionRunner:
    """Run at most one worker process at a time, since the host may be a shared login node.

    Parameters
    ----------
    workspace
        Provides the cache directory and the code fingerprints.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._lock = workspace, threading.RLock()
        self._worker: _Worker | None = None
        atexit.register(self.stop_worker)

    def get_result_path(self, request: PredictionRequest) -> Path:
        """Return the cache path of a request's result.

        Parameters
        ----------
        request
            Arguments of the worker.

        Returns
        -------
        Path
            An .npz path keyed by `request`, the checkpoint's content and the code. It may not exist yet.
        """
        steps = METHODS[request.model].steps.values()
        feature_functions = {
            FEATURES[name].function for step in steps for name in step.needs if name in FEATURES
        }
        entry_points = (
            f"{WORKER_MODULE}:run_prediction",
            *(step.function for step in steps),
            *(function for task in TASKS.values() for function in (task.split, task.score)),
            *sorted(feature_functions),
        )
        code_digest = self._workspace.fingerprint_code(entry_points).digest
        checkpoint_digest = compute_file_digest(Path(request.checkpoint))
        cache_key = asdict(request) | {"checkpoint": checkpoint_digest, "code": code_digest}
        return self._workspace.cache_directory / "predictions" / f"{compute_digest(cache_key)}.npz"

    def start_worker(self, request: PredictionRequest) -> None:
        """Replace the current worker, unless the result is cached or already being computed.

        Parameters
        ----------
        request
            Arguments of the new worker.
        """
        with self._lock:
            result_path = self.get_result_path(request)
            if result_path.exists() or self.is_running(result_path):
                return
            self.stop_worker()
            request_path = result_path.with_suffix(".json").absolute()
            save_json(request_path, asdict(request))
            command = [sys.executable, "-P", "-m", WORKER_MODULE, str(request_path)]
            with result_path.with_suffix(".log").open("wb") as log_file:
                process = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=log_file, stderr=log_file
                )
                self._worker = _Worker(result_path, process)

    def stop_worker(self) -> None:
        """Kill the current worker, if any, and wait for it to exit."""
        with self._lock:
            if self._worker:
                self._worker.process.kill()
                self._worker.process.wait()
                self._worker = None

    def is_running(self, result_path: Path | None = None) -> bool:
        """Check whether a worker is running.

        Parameters
        ----------
        result_path
            The worker's output, or None to match any worker.

        Returns
        -------
        bool
            True if a matching worker has not exited.
        """
        if (worker := self._worker) is None:
            return False
        return result_path in (None, worker.result_path) and worker.process.poll() is None

    def read_status(self, result_path: Path) -> str:
        """Read the progress message or error message of a worker.

        Parameters
        ----------
        result_path
            The worker's output.

        Returns
        -------
        str
            The last log line, or the signal that killed the worker. Empty unless `result_path` belongs to
            the most recently started worker.
        """
        worker = self._worker
        if worker is None or worker.result_path != result_path:
            return ""
        if (return_code := worker.process.poll() or 0) < 0:
            return f"The model process was killed by signal {-return_code}; it probably ran out of memory."
        lines = result_path.with_suffix(".log").read_text(errors="replace").splitlines()
        return lines[-1] if lines else "starting"
