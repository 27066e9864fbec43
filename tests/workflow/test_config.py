import contextlib
import re
import shutil

import pytest
import yaml
from pipeline_runs import (
    ROOT,
    create_config,
    list_planned_jobs,
    merge_configs,
    read_leaderboard,
    run_snakemake,
    write_config,
)

from netspectra.errors import UserError
from netspectra.workflow.plan import OUTPUTS
from netspectra.workflow.planning import create_plan

MAX_FULL_JOB_COUNT = 3_000
FILE_DATASET = {"loader": "netspectra.io.own_graph:load", "options": {"edges": "e.txt"}}
REMOTE_STUDY = {
    "datasets": {"remote": FILE_DATASET | {"files": [{"name": "e.txt"}]}},
    "transfer": {"datasets": ["remote"], "tasks": ["communities"], "methods": ["leiden"]},
}
EDGE_LIST = "1 2\n2 3\n3 1\n4 5\n"


@pytest.fixture(autouse=True)
def use_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def full_plan(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("full")):
        return create_plan(yaml.safe_load((ROOT / "config.yaml").read_text()))


def write_mirror(directory):
    (directory / "mirror/remote").mkdir(parents=True)
    (directory / "mirror/remote/e.txt").write_text(EDGE_LIST)
    write_config(directory, REMOTE_STUDY, {"mirror": "mirror"})


def configure_method(entry):
    return {"methods": {"mine": entry}, "transfer": {"methods": ["mine"]}}


@pytest.mark.parametrize(
    "change, message",
    [
        ({"seed": [1]}, "unknown config key 'seed'. Did you mean 'seeds'"),
        ({"pretrain": {"netfm_sage": {"epocs": 1}}}, "Did you mean 'pretrain.netfm_sage.epochs'"),
        ({"graphs": {"g": {"edgse": "e.csv"}}}, "Did you mean 'graphs.g.edges'"),
        ({"partition": {"goals": [{"objectiv": "ratio"}]}}, "Did you mean 'partition.goals.0.objective'"),
        ({"transfer": {"datasets": ["lastfm"]}}, "unknown dataset 'lastfm'. Did you mean 'lastfm_asia'"),
        ({"transfer": {"methods": ["nod2vec"]}}, "unknown method 'nod2vec'. Did you mean 'node2vec'"),
        ({"transfer": {"shots": 0}}, "'transfer.shots' is 0"),
        ({"seeds": [1, 1]}, "1 is listed twice"),
        ({"name": "../elsewhere"}, "config key 'name'"),
        ({"graphs": {"a; rm": {"edges": "e.csv"}}}, "config key 'graphs.a; rm"),
        ({"site": {"cache": "$NO_SUCH_SCRATCH/x"}}, "an unset variable"),
        ({"mirror": "nowhere"}, "mirror 'nowhere' is not a directory"),
        ({"graphs": {"cora": {"edges": "e.csv"}}}, "two datasets are named 'cora'"),
        ({"graphs": {"g": {"edges": "e.csv"}}, "transfer": {"datasets": ["g"]}}, "cannot read e.csv"),
        ({"pretrain": {"netfm": {"corpus": ["polblogs"]}}}, "'polblogs' is held out"),
        ({"transfer": {"datasets": ["karate"], "methods": ["netfm_sage"]}}, "'karate' is held out"),
        (configure_method({"base": "node2vec", "params": {"widow": 3}}), "Did you mean 'window'"),
        (
            configure_method({"base": "netfm_sage", "checkpoint": "absent"}),
            "absent is not a netspectra checkpoint",
        ),
        (configure_method({"file": "absent.py"}), "cannot read the method in absent.py"),
        (configure_method({"base": "svd", "omit": ["communities"]}), "Did you mean 'communities/zero_shot'"),
        (configure_method({}), "must give one of"),
    ],
)
def test_invalid_config_raises_specific_error(change, message):
    with pytest.raises(UserError, match=message):
        create_plan(create_config(change))


def test_snakemake_reports_invalid_config_in_one_line(tmp_path):
    write_config(tmp_path, {"transfer": {"metods": []}})
    run = run_snakemake(tmp_path)
    assert run.returncode == 1 and "Traceback" not in run.stdout
    assert run.stdout.splitlines()[-1] == (
        "netspectra: unknown config key 'transfer.metods'. Did you mean 'transfer.methods'?"
    )


def test_missing_download_is_reported_and_then_read_from_mirror(tmp_path):
    write_config(tmp_path, REMOTE_STUDY)
    run = run_snakemake(tmp_path)
    (error_line,) = [line for line in run.stdout.splitlines() if line.startswith("netspectra: download")]
    assert (
        run.returncode == 1
        and "cannot get e.txt of dataset 'remote'" in error_line
        and "mirror=DIR" in error_line
    )

    write_mirror(tmp_path)
    assert run_snakemake(tmp_path, "downloads").returncode == 0
    shutil.rmtree(tmp_path / "mirror")
    shutil.move(tmp_path / "outputs/cache/mirror", tmp_path / "mirror")  # <cache>/mirror is a valid mirror
    assert run_snakemake(tmp_path).returncode == 0
    assert read_leaderboard(tmp_path)["mean"].tolist() == [1]


def test_deleted_download_reruns_nothing_until_downloads_is_the_target(tmp_path):
    write_mirror(tmp_path)
    assert (run := run_snakemake(tmp_path)).returncode == 0, run.stdout
    (download := tmp_path / "outputs/cache/mirror/remote/e.txt").unlink()
    assert "Nothing to be done" in run_snakemake(tmp_path).stdout and not download.exists()
    assert (run := run_snakemake(tmp_path, "downloads")).returncode == 0, run.stdout
    assert download.read_text() == EDGE_LIST
    assert list_planned_jobs(tmp_path) == {}


def test_digests_do_not_depend_on_cache_path(monkeypatch):
    monkeypatch.setenv("SCRATCH", "/fast")
    original, moved = (
        create_plan(create_config({"site": {"cache": path}})) for path in ("cache", "$SCRATCH/cache")
    )
    assert [f"/fast/{directory}" for directory in original.jobs] == list(moved.jobs)


def test_only_seeded_embedding_is_computed_per_seed():
    plan = create_plan(create_config({"transfer": {"methods": ["node2vec", "svd"]}}))
    assert [job.seeds for job in plan.list_jobs("embed")] == [[0, 1], [0]]


def test_method_without_applicable_task_is_skipped():
    (planned,) = create_plan(create_config({"transfer": {"methods": ["gcn"]}})).rows
    assert planned.row["method"] == "gcn" and "none of the study's tasks" in planned.skip_reason


def test_local_file_of_dataset_entry_changes_graph_digest(tmp_path):
    study = {"datasets": ["local"], "tasks": ["communities"]}
    config, directories = create_config({"datasets": {"local": FILE_DATASET}, "transfer": study}), set()
    for text in "1 2", "1 3":
        (tmp_path / "e.txt").write_text(text)
        (job,) = create_plan(config).list_jobs("graph")
        directories.add(job.directory)
    assert len(directories) == 2


def test_dataset_in_checkpoint_corpus_is_marked():
    study = {"datasets": ["pubmed", "polblogs"], "methods": ["netfm_released"]}
    plan = create_plan(create_config({"transfer": study}))
    assert [planned.row["seen_in_pretraining"] for planned in plan.rows] == [True, False]


def test_full_dry_run_declares_every_planned_output_and_downloads_nothing(tmp_path, full_plan):
    (tmp_path / "study.yaml").write_text("name: full")
    run = run_snakemake(tmp_path, "--dry-run")
    assert run.returncode == 0, run.stdout[-2000:]
    assert not (tmp_path / "outputs/cache").exists()
    declared = set(re.findall(r"^    output: (outputs/cache/.*)", run.stdout, re.MULTILINE))
    assert declared == {", ".join(job.outputs) for job in full_plan.jobs.values()}
    # Each stage has a job, so each rule's outputs have been compared with OUTPUTS.
    assert [stage for stage in OUTPUTS if not full_plan.list_jobs(stage)] == []
    assert {"ogbn_mag", "road_net_ca"} <= {planned.row["dataset"] for planned in full_plan.rows}


def test_full_config_stays_within_job_limit(full_plan):
    assert len(full_plan.jobs) <= MAX_FULL_JOB_COUNT


def test_workstation_config_has_five_seeds_and_needs_only_the_mirror(mirror):
    files = ROOT / "config.yaml", ROOT / "configs/workstation.yaml"
    plan = create_plan(merge_configs(*(yaml.safe_load(file.read_text()) for file in files)))
    downloads = [artifact.name for artifact in plan.artifacts.values() if artifact.stage == "download"]
    assert len(plan.config["seeds"]) >= 5 and all((mirror / name).is_dir() for name in downloads)
