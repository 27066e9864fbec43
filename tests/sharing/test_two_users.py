"""Two accounts run Snakemake at once, from private study directories, with one cache."""

import os
import shutil
import signal
import stat
from contextlib import suppress

import pandas as pd
import pytest
from accounts import NETSPECTRA, create_accounts, read_output, requires_root, wait_until
from pipeline_runs import build_snakemake_command, read_metrics, write_config

from netspectra.workflow.manifest import find_damaged_files, verify_file

pytestmark = [requires_root, pytest.mark.slow]

GATED_METHOD = """
import os, pathlib, time

NEEDS = ("structural",)

def embed(graph, context):
    control = pathlib.Path(os.environ["CONTROL"])
    (control / f"call-{os.environ['LOGNAME']}-{context.seed}-{time.time_ns()}").touch()
    while (control / "gate").exists():
        time.sleep(0.1)
    return context.arrays["structural"]
"""


class Lab:
    def __init__(self, first, second):
        self.first, self.second, root = first, second, first.directory.parent
        self.cache, self.control, self.mirror = root / "cache", root / "control", root / "mirror"
        for directory, mode in (self.cache, 0o2770), (self.control, 0o777):
            directory.mkdir()
            shutil.chown(directory, first.name, first.group)
            directory.chmod(mode)
        (self.mirror / "remote").mkdir(parents=True)
        (self.mirror / "remote/e.txt").write_text("1 2\n2 3\n3 1\n4 5\n")

    def start_run(self, account, methods, *arguments, **changes):
        (account.directory / "gated.py").write_text(GATED_METHOD)
        config = {"site": {"cache": str(self.cache)}, "methods": {"gated": {"file": "gated.py"}}}
        write_config(account.directory, config, {"transfer": {"methods": methods}}, changes)
        command = build_snakemake_command(*arguments, "--cores", "2")
        return account.start_python(*command[1:], CONTROL=str(self.control))

    def start_blocked_run(self, account, *arguments):
        (self.control / "gate").touch()
        call_count = len(self.list_callers())
        process = self.start_run(account, ["gated"], *arguments)
        wait_until(lambda: len(self.list_callers()) > call_count, process)
        return process

    def open_gate(self):
        (self.control / "gate").unlink()

    def list_callers(self):
        return sorted(path.name.split("-")[1] for path in self.control.glob("call-*"))

    def stat_outputs(self, pattern="*/*/*/*.npz"):
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in self.cache.glob(pattern)}

    def check_cache(self):
        manifests = list(self.cache.glob("*/*/*/manifest.json"))
        assert manifests and not any(find_damaged_files(str(path.parent)) for path in manifests)
        for path in manifests:
            verify_file(path)
        assert not [path for path in self.cache.rglob("*") if path.stat().st_mode & 0o060 != 0o060]


@pytest.fixture
def lab():
    with create_accounts(0o022, 0o077) as accounts:
        yield Lab(*accounts)


def test_job_that_both_need_runs_once(lab):
    first = lab.start_blocked_run(lab.first)
    features = lab.stat_outputs("structural_features/*/*/*.npz")
    second = lab.start_run(lab.second, ["gated", "label_propagation"])
    wait_until(lambda: f"waiting for {lab.first.directory}" in second.log.read_text(), second)
    lab.open_gate()
    read_output(first), read_output(second)
    assert lab.list_callers() == [lab.first.name] * 2  # one call for each seed
    assert features and lab.stat_outputs("structural_features/*/*/*.npz") == features
    metrics = read_metrics(lab.second.directory)
    assert set(metrics.status) == {"ok"} and set(metrics.method) == {"gated", "label_propagation"}
    assert list(metrics.query("method == 'gated'")["mean"]) == list(read_metrics(lab.first.directory)["mean"])
    lab.check_cache()
    assert not list(lab.cache.glob("claims/*"))
    assert not (lab.first.directory / "outputs/small/leaderboard.csv").stat().st_mode & stat.S_IWGRP


def test_simultaneous_starts_compute_each_job_once(lab):
    processes = [lab.start_run(account, ["gated"]) for account in (lab.first, lab.second)]
    output = "".join(map(read_output, processes))
    assert len(lab.list_callers()) == 2 and output.count("localrule structural_features:") == 1
    pd.testing.assert_frame_equal(read_metrics(lab.first.directory), read_metrics(lab.second.directory))
    lab.check_cache()


def test_other_jobs_and_pruning_proceed_beside_a_running_job(lab):
    blocked = lab.start_blocked_run(lab.second)
    features = lab.stat_outputs("structural_features/*/*/*.npz")
    assert "localrule structural_features:" not in read_output(lab.start_run(lab.first, ["structural"]))
    shutil.rmtree(lab.first.directory / "outputs/small")
    output = read_output(lab.first.start_python(*NETSPECTRA, "cache", lab.cache, "--prune", "--yes"))
    assert f"Running: {lab.second.directory}" in output and blocked.poll() is None
    assert not lab.stat_outputs("predict/*/*/*.npz")
    assert features and lab.stat_outputs("structural_features/*/*/*.npz") == features
    lab.open_gate()
    read_output(blocked)
    outputs = lab.stat_outputs()
    output = read_output(lab.first.start_python(*NETSPECTRA, "cache", lab.cache, "--prune", "--yes"))
    assert "Nothing to prune" in output and lab.stat_outputs() == outputs
    lab.check_cache()


def test_killed_run_is_taken_over(lab):
    killed = lab.start_blocked_run(lab.second)
    waiting = lab.start_run(lab.first, ["gated"])
    wait_until(lambda: "waiting for" in waiting.log.read_text(), waiting)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    lab.open_gate()
    read_output(waiting)
    assert set(read_metrics(lab.first.directory).status) == {"ok"}
    assert lab.list_callers().count(lab.first.name) == 2 and not list(lab.cache.glob("embed/*/*/.*"))


def test_pretraining_of_a_killed_run_is_resumed(lab):
    changes = {"pretrain": {"netfm_sage": {"corpus": ["karate"], "epochs": 100_000}}}
    killed = lab.start_run(lab.second, ["netfm_sage"], "pretrain", **changes)
    pattern = "pretrain/*/resume.safetensors"
    wait_until(lambda: any(path.stat().st_mode & stat.S_IRGRP for path in lab.cache.glob(pattern)), killed)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    (artifact,) = lab.cache.glob("pretrain/*")
    resumed = lab.start_run(lab.first, ["netfm_sage"], "pretrain", **changes)

    def has_resumed():
        with suppress(FileNotFoundError):  # Snakemake removes the earlier log
            return "resuming after epoch" in (artifact / "0.log").read_text()

    wait_until(has_resumed, resumed)


def test_forced_rerun_waits_for_readers_and_keeps_the_others_rows(lab):
    read_output(lab.start_run(lab.first, ["gated"]))
    expected = read_metrics(lab.first.directory)
    reader = lab.start_blocked_run(lab.first, "--forcerun", "embed")
    inputs = lab.stat_outputs("split/*/*/*.npz")
    forced = lab.start_run(lab.second, ["label_propagation"], "--forcerun", "split")
    wait_until(lambda: "waiting for" in forced.log.read_text(), forced)
    assert inputs and lab.stat_outputs("split/*/*/*.npz") == inputs
    lab.open_gate()
    read_output(reader)
    assert f"that {lab.first.directory}/outputs/small ({lab.first.name}) also uses" in read_output(forced)
    assert lab.stat_outputs("split/*/*/*.npz") != inputs
    read_output(lab.start_run(lab.first, ["gated"]))
    pd.testing.assert_frame_equal(read_metrics(lab.first.directory), expected)
    lab.check_cache()


def test_other_users_download_is_repaired(lab):
    dataset = {
        "loader": "netspectra.io.own_graph:load",
        "options": {"edges": "e.txt"},
        "files": [{"name": "e.txt"}],
    }
    changes = {"mirror": str(lab.mirror), "datasets": {"remote": dataset}}
    changes["transfer"] = {"datasets": ["remote"], "tasks": ["communities"]}
    read_output(lab.start_run(lab.second, ["leiden"], "downloads", **changes))
    (path := lab.cache / "mirror/remote/e.txt").write_text("damaged")
    read_output(lab.start_run(lab.first, ["leiden"], "downloads", **changes))
    assert path.read_text() == (lab.mirror / "remote/e.txt").read_text()
    lab.check_cache()


def test_cache_that_is_not_shared_is_not_opened(lab):
    lab.cache.chmod(0o0775)
    read_output(lab.start_run(lab.first, ["structural"], "features"))
    assert not [path for path in lab.cache.rglob("*") if path.stat().st_mode & stat.S_IWGRP]
    output = read_output(lab.start_run(lab.second, ["structural"]), expected_status=1)
    assert "ask its owner to share it" in output and "Traceback" not in output
