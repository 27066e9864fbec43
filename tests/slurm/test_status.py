from subprocess import CompletedProcess

import pytest

from netspectra.slurm.status import get_status


def mock_squeue(monkeypatch, listing, returncode=0):
    """Return the list to which the name of each command is appended."""
    calls = []

    def run(command, **_):
        calls.append(command[0])
        return CompletedProcess(command, returncode, listing)

    monkeypatch.setattr("subprocess.run", run)
    return calls


@pytest.mark.parametrize(
    "row, expected, is_cancelled",
    [
        ("7|COMPLETED|cpu|None", "success", False),
        ("77|RUNNING|cpu|None", "success", False),  # job 7 has vanished
        ("7|PREEMPTED|cpu|None", "failed", False),
        ("7|SUSPENDED|cpu|None", "running", False),
        ("7|PENDING|cpu|QOSMaxJobsPerUserLimit", "running", False),
        ("7|PENDING|debug,long|PartitionTimeLimit", "running", False),
        ("7|PENDING|cpu|QOSMaxWallDurationPerJobLimit", "failed", True),
    ],
)
def test_status_of_each_state(tmp_path, monkeypatch, row, expected, is_cancelled):
    calls = mock_squeue(monkeypatch, row)
    assert (get_status("7", tmp_path), "scancel" in calls) == (expected, is_cancelled)


def test_job_has_not_vanished_if_squeue_fails(tmp_path, monkeypatch):
    mock_squeue(monkeypatch, "", returncode=1)
    assert get_status("7", tmp_path) == "running"


def test_listing_is_shared_but_never_shows_a_newer_job_as_vanished(tmp_path, monkeypatch):
    calls = mock_squeue(monkeypatch, "1|RUNNING|cpu|None\n2|RUNNING|cpu|None")
    assert [get_status(job_id, tmp_path) for job_id in "12"] == ["running"] * 2 and calls == ["squeue"]
    mock_squeue(monkeypatch, "3|PENDING|cpu|None")
    assert get_status("3", tmp_path) == "running"


def test_a_spent_allocation_is_reported_once(tmp_path, monkeypatch, capsys):
    mock_squeue(
        monkeypatch,
        "1|PENDING|cpu|AssocGrpBillingMinutes\n2|PENDING|cpu|AssocGrpBillingMinutes\n3|PENDING|cpu|Priority",
    )
    assert [get_status(job_id, tmp_path) for job_id in "123"] == ["running"] * 3
    assert (
        capsys.readouterr().err
        == "netspectra: SLURM job 1 is blocked (AssocGrpBillingMinutes), and the run waits.\n"
    )
