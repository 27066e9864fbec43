import pytest

from netspectra.failures import TERMINATED, read_failure, record_failure
from netspectra.slurm.causes import record_cause, register_job_log

TIMEOUT_LINE = "slurmstepd-c1: error: *** JOB 7 ON c1 CANCELLED AT 2027-01-08T02:00:00 DUE TO TIME LIMIT ***"
OOM_LINE = "slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch."


@pytest.mark.parametrize(
    ("state", "output", "recorded", "expected"),
    [
        ("TIMEOUT", "", TERMINATED, "it reached its time limit (SLURM job 7)"),
        (None, TIMEOUT_LINE, TERMINATED, "it reached its time limit (SLURM job 7)"),
        ("FAILED", OOM_LINE, "it was killed by SIGKILL", "it ran out of memory (SLURM job 7)"),
        ("CANCELLED", "", "", "it was cancelled (SLURM job 7)"),
        ("FAILED", "", "ValueError: broken", "ValueError: broken"),
        ("FAILED", "No module named snakemake", "", "SLURM job 7: FAILED"),
        (None, "", "", ""),
    ],
)
def test_slurms_cause_replaces_only_a_less_specific_one(tmp_path, state, output, recorded, expected):
    register_job_log(tmp_path, "7", log := tmp_path / "cache/0.log")
    (tmp_path / "7.log").write_text(output)
    if recorded:
        record_failure(log, recorded)
    record_cause(tmp_path, "7", state)
    assert read_failure(log) == expected
    assert "No module" not in output or output in log.read_text()
