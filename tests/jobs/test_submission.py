import json
from subprocess import CompletedProcess

import pytest

from netspectra.jobs.submission import submit_job


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "job.sh").write_text("# properties = " + json.dumps({"resources": {}, "threads": 1}))
    return path


def mock_sbatch(monkeypatch, *refusals):
    """Return the list to which each delay is appended."""
    results = iter(
        [*(CompletedProcess([], 1, "", text) for text in refusals), CompletedProcess([], 0, "7\n", "")]
    )
    monkeypatch.setattr("subprocess.run", lambda *_, **__: next(results))
    monkeypatch.setattr("time.sleep", (delays := []).append)
    return delays


def test_a_full_queue_is_waited_for(script, monkeypatch):
    delays = mock_sbatch(
        monkeypatch, "sbatch: error: QOSMaxSubmitJobPerUserLimit", "Socket timed out on send"
    )
    assert (submit_job(script, script.parent), delays) == ("7", [5, 10])


def test_an_invalid_request_is_refused_at_once(script, monkeypatch):
    delays = mock_sbatch(monkeypatch, "sbatch: error: Invalid account")
    with pytest.raises(SystemExit, match="Invalid account"):
        submit_job(script, script.parent)
    assert delays == []
