import json

import pytest
from pipeline_runs import run_in_process

from netspectra.errors import UserError
from netspectra.jobs.devices import list_device_notices, select_device
from netspectra.jobs.submission import submit_job
from netspectra.slurm.status import LOGS_VARIABLE

FLOAT32_METHOD = """
import pathlib
import numpy as np
import torch
from netspectra.models.precision import create_autocast

def classify(view, context):
    with create_autocast("cpu"):
        pathlib.Path("dtype.txt").write_text(str((torch.ones(2, 2) @ torch.ones(2, 2)).dtype))
    return np.eye(view.classes)[view.queries % view.classes]
"""


def test_missing_gpu_falls_back_to_cpu_with_warning_unless_device_is_cuda(monkeypatch, caplog):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert select_device("auto") == "cpu" and "runs on the CPU" in caplog.text
    with pytest.raises(UserError, match="torch finds no GPU"):
        select_device("cuda")


def test_card_without_kernels_fails_once_with_cause_and_fix(tmp_path, monkeypatch):
    def launch_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setenv(LOGS_VARIABLE, str(tmp_path))
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("torch.cuda.get_device_name", lambda: "Tesla V100")
    monkeypatch.setattr("torch.cuda.get_device_capability", lambda: (7, 0))
    monkeypatch.setattr("torch.cuda.get_arch_list", lambda: ["sm_75"])
    monkeypatch.setattr("torch.ones", launch_kernel)
    with pytest.raises(UserError, match=r"Tesla V100 \(sm_70\); it has sm_75. Install") as error:
        select_device("auto")
    assert list_device_notices() == [str(error.value)]

    properties = {"resources": {"gpu": 1}, "threads": 1, "log": [str(tmp_path / "0.log")]}
    (script := tmp_path / "job.sh").write_text(f"# properties = {json.dumps(properties)}")
    with pytest.raises(SystemExit, match="not submitted"):
        submit_job(script, tmp_path)
    assert (tmp_path / "0.failed").read_text() == str(error.value)


def test_job_trains_in_float32_on_hardware_with_bfloat16(tmp_path, monkeypatch):
    monkeypatch.setattr("torch.cpu.get_capabilities", lambda: {"avx512_bf16": True})
    (tmp_path / "mine.py").write_text(FLOAT32_METHOD)
    study = {"seeds": [0], "transfer": {"methods": ["mine"], "settings": ["few_shot"], "shots": 2}}
    run_in_process(tmp_path, study, {"methods": {"mine": {"file": str(tmp_path / "mine.py")}}})
    assert (tmp_path / "dtype.txt").read_text() == "torch.float32"
