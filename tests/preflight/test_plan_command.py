"""The table and the checks of `netspectra plan`, without SLURM or on a recorded cluster."""

import hashlib
import os
import re
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from pipeline_runs import ROOT, create_config, write_config

from netspectra.cli.main import main
from netspectra.data.catalog import catalog
from netspectra.preflight import submissions, user_code
from netspectra.preflight.arguments import RunArguments
from netspectra.preflight.downloads import load_file_sizes
from netspectra.slurm.partitions import parse_partitions
from netspectra.workflow import scheduling
from netspectra.workflow.files import create_study_directory
from netspectra.workflow.planning import create_plan

METHOD = "def classify(view, context):\n    pass\n"
OWN_METHOD = {"methods": {"mine": {"file": "mine.py"}}, "transfer": {"methods": ["mine"]}}
SUPERVISED = {"transfer": {"settings": ["supervised"]}, "site": {"device": "auto"}}


@pytest.fixture(autouse=True)
def study_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SBATCH_PARTITION", raising=False)
    monkeypatch.setattr(submissions, "shutil", SimpleNamespace(which=lambda name: None))
    Path("mine.py").write_text(f"GPU = True\n{METHOD}")


@pytest.fixture
def cluster(study_directory, monkeypatch):
    """The partitions of test_sites.py. It refuses the account `closed`."""

    def probe_submission(resources):
        return "Invalid account" if resources["slurm_account"] == "closed" else None

    recorded = (ROOT / "tests/workflow/recorded" / name for name in ("scontrol.txt", "sinfo.txt"))
    partitions = parse_partitions(*(path.read_text() for path in recorded))
    monkeypatch.setattr(submissions, "shutil", SimpleNamespace(which=lambda name: name))
    monkeypatch.setattr(scheduling, "query_partitions", lambda: partitions)
    for module in scheduling, submissions:
        monkeypatch.setattr(module, "probe_submission", probe_submission)


def run_plan(*changes, arguments=""):
    write_config(Path(), *changes)
    command = ["plan", "--configfile", "study.yaml", *shlex.split(arguments)]
    return CliRunner().invoke(main, command, catch_exceptions=False)


def parse_table(result):
    header, *rows = (re.split(r"  +", line) for line in result.stdout.split("\n\n")[1].splitlines())
    return {name: dict(zip(header[1:], cells, strict=True)) for name, *cells in rows}


def test_totals_are_the_schedulers_requests_and_nothing_is_written(cluster):
    result = run_plan(OWN_METHOD, SUPERVISED)
    assert result.exit_code == 0, result.output
    assert {path.name for path in Path().iterdir()} == {"study.yaml", "mine.py"}
    plan = create_plan(create_config(OWN_METHOD, SUPERVISED))
    scheduler, jobs = scheduling.Scheduler(plan, lambda: True, {}), plan.jobs.values()
    requests = [
        scheduler.compute_resources(job.directory, 1) for job in jobs if "/score/" not in job.directory
    ]
    (gpu_request,) = (each for each in requests if each["gpu"])
    assert list(parse_table(result)["total"].values())[:6] == [
        *("5", "4", "1"),  # graph, visible_graph, split, predict; score is local
        f"{gpu_request['runtime'] / 60:.1f}",
        f"{sum(each['threads'] * each['runtime'] / 60 for each in requests):.1f}",
        f"{gpu_request['mem_mb']:,} MB",
    ]


def test_shared_job_counts_once():
    transfer = {"transfer": {"datasets": ["digits"]}}
    halfhop = {"halfhop": {"datasets": ["digits"], "methods": ["mlp"], "sweeps": {"depth": None}}}
    table, *separate_tables = (
        parse_table(run_plan(transfer, halfhop, {"halfhop": {"trials_on": None}}, {"studies": studies}))
        for studies in (["transfer", "halfhop"], ["transfer"], ["halfhop"])
    )
    *own_counts, shared_count, total_count = (int(row["jobs left"]) for row in table.values())
    assert shared_count > 0 and total_count == sum(own_counts) + shared_count
    separate_counts = [int(each["total"]["jobs left"]) for each in separate_tables]
    assert separate_counts == [count + shared_count for count in own_counts]


@pytest.mark.parametrize(
    ("site", "gpu_count"), [({"gpu_partition": "any", "gpu_type": "h100"}, 1), ({"gres": "gpu:a100:6"}, 6)]
)
def test_without_slurm_a_gpu_partition_is_assumed(site, gpu_count):
    result = run_plan(OWN_METHOD, SUPERVISED, {"site": site | {"max_minutes": 6}})
    assert result.exit_code == 0 and "assumes a GPU partition" in result.stdout
    assert "4 job(s) are capped at site.max_minutes=6" in result.stdout
    total = parse_table(result)["total"]
    assert (total["GPU jobs"], total["GPU-hours"]) == ("1", f"{gpu_count / 10}")


def test_local_stages_match_the_rules():
    rules = re.split(r"^rule ", "".join(path.read_text() for path in ROOT.glob("rules/*.smk")), flags=re.M)
    local_rules = "".join(rule for rule in rules if "localrule: True" in rule)
    assert set(re.findall(r'get_site_resources\("(\w+)"', local_rules)) == set(submissions.LOCAL_STAGES)


def test_arguments_are_merged_as_by_snakemake(tmp_path):
    create_study_directory(tmp_path)
    Path("a.yaml").write_text("{name: a, halfhop: {trials_on: null}}")
    Path("b.yaml").write_text("{name: b, halfhop: {trials_on: {digits: 1}}}")
    config = RunArguments([Path("a.yaml"), Path("b.yaml")], ["site={qos: long}"]).resolve_config()
    assert (config["name"], config["seeds"], config["site"]["qos"]) == ("b", [0, 1, 2], "long")
    assert config["halfhop"]["trials_on"].keys() > {"digits", "texas"}  # b.yaml overrides the null first


def test_options_take_several_values_and_their_last_use_counts():
    result = run_plan(arguments="--config seeds=[] --sdm conda -C name=other studies=[]")
    assert result.stdout.startswith("Run 'other': 0 of 0 jobs left.") and "not checked" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        ("--config name", 1, "cannot parse --config name"),
        ("--config nmae=a", 1, "Did you mean 'name'"),
        ("--default-resources qos", 2, "expected NAME=VALUE"),
        ("--config site={cache:\\ mine.py/cache}", 1, "Not a directory: 'mine.py/cache"),
        (
            "--config graphs={own:\\ {edges:\\ gone.csv}} transfer={datasets:\\ [own]}",
            1,
            "cannot read gone.csv",
        ),
    ],
)
def test_invalid_arguments(arguments, exit_code, message):
    result = run_plan(arguments=arguments)
    assert result.exit_code == exit_code and message in result.stderr


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("import absent_library", "No module named 'absent_library'"),
        ("raise SystemExit(0)", "exit status 0"),
        ("import os; os.kill(os.getpid(), 9)", "signal 9"),
    ],
)
def test_method_that_does_not_import(statement, message):
    Path("mine.py").write_text(f"{statement}\n{METHOD}")
    result = run_plan(OWN_METHOD, SUPERVISED)
    assert result.exit_code == 1 and "cannot import mine.py" in result.stderr and message in result.stderr
    assert parse_table(result)["total"]["jobs left"] == "5"


@pytest.mark.slow
def test_cache_that_is_unwritable_or_too_small(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1000))
    result = run_plan()
    assert result.exit_code == 0 and "less than the disk estimate" in result.stdout
    monkeypatch.setattr("os.access", lambda path, mode: mode == os.R_OK)  # root may write anywhere
    result = run_plan()
    assert result.exit_code == 1 and f"{Path.cwd()} is not writable" in result.stderr


@pytest.mark.slow
def test_slow_import_is_reported_as_unchecked(monkeypatch):
    monkeypatch.setattr(user_code, "IMPORT_TIMEOUT_SECONDS", 0.2)
    Path("mine.py").write_text(f"import time; time.sleep(60)\n{METHOD}")
    result = run_plan(OWN_METHOD, SUPERVISED)
    assert result.exit_code == 0 and "mine.py was not checked" in result.stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ([sys.executable, "mine.py"], ""),
        ([sys.executable, "gone.py"], "the script 'gone.py'"),
        (["absent-program"], "the command 'absent-program' is not found"),
        (["./mine.py"], "not executable"),
    ],
)
def test_command_lookup(command, message):
    methods = {"mine": {"command": command, "does": ["classify"]}}
    result = run_plan(OWN_METHOD | {"methods": methods}, SUPERVISED)
    assert result.exit_code == bool(message) and message in result.stderr


@pytest.mark.slow
def test_file_without_url_needs_a_valid_copy():
    content = b"0 1\n" * 500
    file = {"name": "edges.txt", "sha256": hashlib.sha256(content).hexdigest()}
    entry = {"loader": "netspectra.data.formats.edge_list:load", "options": {"edges": "edges.txt"}}
    study = {"datasets": {"own": entry | {"files": [file]}}, "mirror": "."}
    study["transfer"] = {"datasets": ["own"], "tasks": ["link_prediction"]}
    for directory in Path("own"), Path("outputs/cache/mirror/own"):
        directory.mkdir(parents=True)
        (path := directory / "edges.txt").write_bytes(content[1:])
        result = run_plan(study)
        assert result.exit_code == 1 and "dataset 'own' has no URL for edges.txt" in result.stderr
        path.write_bytes(content)
        result = run_plan(study)
        assert result.exit_code == 0 and parse_table(result)["total"]["downloads"] == "-"
        assert parse_table(result)["total"]["disk"].endswith("+ ?")  # the entry has no counts
        path.unlink()


@pytest.mark.slow
def test_download_sizes_are_measured_or_unknown():
    known, both = (
        parse_table(run_plan({"transfer": {"datasets": names}}))["total"]["downloads"]
        for names in (["cora"], ["cora", "ogbn_arxiv"])
    )
    assert (known, both) == ("7 file(s), ~550 kB", "8 file(s), ~550 kB + ?")


def test_recorded_file_sizes_match_the_mirror(mirror):
    for name, sizes in load_file_sizes().items():
        assert sizes == {
            file.name: (mirror / name / file.name).stat().st_size for file in catalog()[name].files
        }


def test_request_above_the_partitions_limit_and_its_fix(cluster):
    study = {"transfer": {"datasets": ["ogbn_arxiv"]}, "site": {"gpu_partition": "debug"}}
    result = run_plan(OWN_METHOD, SUPERVISED, study)
    assert result.exit_code == 1 and "partition debug allows 10." in result.stderr
    limits = {key: int(value) for key, value in re.findall(r"with site\.(\w+)=(\d+)", result.stderr)}
    assert run_plan(OWN_METHOD, SUPERVISED, study, {"site": limits}).exit_code == 0


@pytest.mark.parametrize(
    ("site", "arguments", "message"),
    [
        ({"cpu_partition": "absent"}, "", "no partition 'absent'"),
        ({"gpu_type": "h100"}, "", "no GPU partition is usable"),
        ({"gpu_partition": "gpu", "gpu_account": "closed"}, "", "--gpus=1` (Invalid account)"),
        ({}, "--default-resources qos=long slurm_account=closed", "--account=closed --qos=long"),
    ],
)
def test_refused_site_settings(cluster, site, arguments, message):
    result = run_plan(OWN_METHOD, SUPERVISED, {"site": site}, arguments=arguments)
    assert result.exit_code == 1 and message in result.stderr
    assert parse_table(result)["total"]["submissions"] == "4"
