"""Claims, job locks and permissions, within one account."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from pipeline_runs import create_config, run_in_process

from netspectra.errors import UserError
from netspectra.runs import cache_access
from netspectra.sharing.claims import TIMEOUT_SECONDS, Access, Claim
from netspectra.sharing.job_lock import lock_job
from netspectra.sharing.permissions import create_directory, relax_umask, share_files
from netspectra.workflow.planning import create_plan

CACHE = Path("outputs/cache")


@pytest.fixture(autouse=True)
def use_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    previous = os.umask(0o022)
    yield
    os.umask(previous)


def publish_claim(**changes):
    Claim(CACHE, "other").publish(Access(frozenset({"svd/a"})))
    (path,) = CACHE.glob("claims/*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return path


@pytest.mark.parametrize(("host", "age", "count"), [("remote", 0, 1), ("remote", 2, 0), (None, 2, 1)])
def test_claim_expires_only_if_its_process_cannot_be_checked(host, age, count):
    path = publish_claim(**({"host": host} if host else {}))
    os.utime(path, (time.time() - age * TIMEOUT_SECONDS,) * 2)
    assert len(Claim(CACHE, "own").list_others()) == count


def test_claim_of_an_ended_process_is_ignored_at_once():
    (process := subprocess.Popen(["true"])).wait()
    publish_claim(pid=process.pid)
    assert not Claim(CACHE, "own").list_others()


def test_unreadable_claim_is_an_error():
    publish_claim().write_text("{")
    with pytest.raises(UserError, match="cannot read"):
        Claim(CACHE, "own").list_others()


@pytest.mark.parametrize(("mode", "is_shared"), [(0o2770, True), (0o0775, False), (0o2755, False)])
def test_group_gets_access_only_in_a_shared_cache(mode, is_shared):
    CACHE.mkdir(parents=True)
    CACHE.chmod(mode)
    Path("private").touch(0o600)
    create_directory(CACHE, CACHE / "svd/a")
    (CACHE / "svd/a/svd.npz").touch(0o600)
    (CACHE / "svd/a/link").symlink_to(Path("private").absolute())
    share_files(CACHE, CACHE / "svd/a")
    with relax_umask(CACHE):
        (CACHE / "partial").touch()
    Path("later").touch()
    modes = [(CACHE / name).stat().st_mode & 0o777 for name in ("svd", "svd/a", "svd/a/svd.npz", "partial")]
    assert modes == ([0o775, 0o775, 0o660, 0o664] if is_shared else [0o755, 0o755, 0o600, 0o644])
    assert [Path(name).stat().st_mode & 0o777 for name in ("private", "later", "outputs")] == [
        0o600,
        0o644,
        0o755,
    ]


def test_second_attempt_leaves_the_temporary_files_of_a_running_one():
    directory = CACHE / "svd/a/0"

    def attempt_job():
        with lock_job(CACHE, directory):
            pass

    with lock_job(CACHE, directory):
        (temporary_path := directory / ".0123abcd.svd.npz").touch()
        (thread := threading.Thread(target=attempt_job)).start()
        thread.join(0.3)
        assert thread.is_alive() and temporary_path.exists()
    thread.join()
    assert not temporary_path.exists()


class FakeJob(SimpleNamespace):
    __hash__ = object.__hash__


def create_dag(plan):
    jobs = [
        FakeJob(input=[path for paths in job.inputs.values() for path in paths], output=job.outputs)
        for job in plan.jobs.values()
        if not job.is_finished()
    ]
    return SimpleNamespace(needrun_jobs=lambda: jobs, finished=lambda _: False)


def acquire_outdated_access(access, dag, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["script.py"])
    with pytest.raises(SystemExit, match="has changed the cache since planning"):
        access.acquire(dag)
    assert not list(CACHE.glob("claims/*"))


def test_jobs_that_another_run_finished_after_planning_are_not_repeated(tmp_path, monkeypatch):
    plan = create_plan(create_config())
    access, dag = cache_access.CacheAccess(plan), create_dag(plan)
    run_in_process(tmp_path)
    acquire_outdated_access(access, dag, monkeypatch)


def test_job_that_was_planned_between_its_renames_is_not_removed(tmp_path, monkeypatch):
    manifest = Path(run_in_process(tmp_path).list_jobs("split")[0].outputs[-1])
    manifest.rename("manifest")
    plan = create_plan(create_config())
    dag = create_dag(plan)
    Path("manifest").rename(manifest)
    assert plan.damaged == [str(manifest.parent)]
    acquire_outdated_access(cache_access.CacheAccess(plan), dag, monkeypatch)


def test_input_that_was_removed_after_planning_is_planned_again(tmp_path, monkeypatch):
    manifest = Path(run_in_process(tmp_path).list_jobs("split")[0].outputs[-1])
    plan = create_plan(create_config({"transfer": {"methods": ["label_propagation"]}}))
    access, dag = cache_access.CacheAccess(plan), create_dag(plan)
    manifest.unlink()
    acquire_outdated_access(access, dag, monkeypatch)
