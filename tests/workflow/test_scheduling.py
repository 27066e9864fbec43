"""The resources that the rule `predict` passes to a cluster executor."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from pipeline_runs import ROOT, create_config

from netspectra.errors import UserError
from netspectra.failures import record_failure
from netspectra.slurm.partitions import Limits, parse_partitions
from netspectra.slurm.sbatch import build_command
from netspectra.workflow import scheduling
from netspectra.workflow.planning import create_plan
from netspectra.workflow.run import Run

RECORDED = Path(__file__).with_name("recorded")
"""The cluster of test_sites.py. Its GPU partitions are debug (10 minutes), two of another group, and gpu."""
LONG_GCN = {"methods": {"gcn": {"base": "gcn", "params": {"epochs": 1500}}}}
"""Estimated at over five minutes on a CPU, so it requests a GPU and does not fit in debug."""


@pytest.fixture(autouse=True)
def partitions(tmp_path, monkeypatch):
    def probe_submission(resources):
        return "group not permitted" if resources["slurm_partition"] in ("private", "urgent") else None

    listed = parse_partitions(*((RECORDED / name).read_text() for name in ("scontrol.txt", "sinfo.txt")))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SBATCH_PARTITION", raising=False)
    monkeypatch.setattr("netspectra.workflow.run.shutil", SimpleNamespace(which=lambda name: name))
    monkeypatch.setattr(scheduling, "query_partitions", lambda: listed)
    monkeypatch.setattr(scheduling, "probe_submission", probe_submission)
    return listed


def create_workflow(defaults):
    return SimpleNamespace(
        deployment_settings=SimpleNamespace(deployment_method=[]),
        executor_plugin=SimpleNamespace(common_settings=SimpleNamespace(non_local_exec=True)),
        resource_settings=SimpleNamespace(default_resources=SimpleNamespace(args=defaults)),
    )


def list_resources(dataset, attempt=1, defaults=(), **site):
    """Return the resources of two jobs: the linear head of `svd`, and the GCN."""
    study = {"datasets": [dataset], "settings": ["zero_shot", "supervised"], "methods": ["svd", "gcn"]}
    config = create_config(LONG_GCN, {"seeds": [0], "transfer": study, "site": {"device": "auto"} | site})
    run = Run(create_workflow(defaults), config, ROOT / "envs/netspectra.yaml")
    declared = run.get_site_resources("predict")
    declared |= {name: run.get_resource("predict", name) for name in ("mem_mb", "runtime")}

    def evaluate_resources(job):
        wildcards = SimpleNamespace(artifact=Path(job.artifact).name, seeds=Path(job.directory).name)
        return {
            name: value(wildcards, attempt) if callable(value) else value for name, value in declared.items()
        }

    return list(map(evaluate_resources, run.plan.list_jobs("predict")))


def list_options(**site):
    """Return the sbatch options of the CPU job and of the GPU job, other than their size."""
    size = "--nodes", "--ntasks", "--mem", "--time"
    commands = map(build_command, list_resources("polblogs", **site))
    return [" ".join(word for word in command[1:] if not word.startswith(size)) for command in commands]


def test_site_section_sets_sbatch_options():
    site = {"cpu_partition": "unlisted", "gpu_partition": "debug", "gpu_type": "a100-80gb", "account": 123}
    site |= {"qos": "long", "gpu_qos": "short", "gpu_constraint": "nvlink", "extra_flags": "--nice=1"}
    assert list_options(**site) == [
        "--partition=unlisted --account=123 --qos=long --nice=1",
        "--partition=debug --account=123 --qos=short --constraint=nvlink --gpus=a100-80gb:1 --nice=1",
    ]


def test_gpu_jobs_skip_short_and_inaccessible_partitions():
    assert list_options(gres="gpu:1") == ["", "--partition=gpu --gres=gpu:1"]


def test_gpu_type_selects_the_partition(partitions):
    partitions.append(partitions[-1]._replace(name="new", gpu_types=frozenset({"h100"})))
    assert list_options(gpu_type="h100")[1] == "--partition=new --gpus=h100:1"


@pytest.mark.parametrize("partition, gpu_partition", [("unlisted", "gpu"), ("debug", "debug")])
def test_default_resources_apply_where_site_sets_nothing(partition, gpu_partition):
    defaults = [f"slurm_partition={partition}", "slurm_account='lab'"]
    assert list_options(defaults=defaults, gpu_account="gpus") == [
        f"--partition={partition} --account=lab",
        f"--partition={gpu_partition} --account=gpus --gpus=1",
    ]


def test_request_is_reduced_to_the_limit_if_no_partition_fits(capsys):
    assert list_resources("polblogs", gpu_partition="debug")[1]["runtime"] == 10
    assert "partition debug limits some jobs to runtime=10" in capsys.readouterr().err


@pytest.mark.parametrize("site", [{"gres": "gpu:1", "gpu_type": "h100"}, {"extra_flags": "--comment='a"}])
def test_invalid_site_is_rejected(site):
    with pytest.raises(SystemExit, match=f"site.{next(iter(site))}"):
        list_resources("polblogs", **site)


@pytest.mark.parametrize(
    "job_index, resource, limit", [(0, "mem_mb", 64_000), (1, "mem_mb", 64_000), (1, "runtime", 1440)]
)
def test_request_grows_with_graph_size_and_attempt_up_to_limit(partitions, job_index, resource, limit):
    """The linear head's runtime stays at the minimum, so it has no case."""
    partitions.append(
        partitions[-2]._replace(name="large", limits=Limits(64, 10**6, 10**6), is_default=False)
    )
    cases = ("polblogs", 1), ("ogbn_mag", 1), ("ogbn_mag", 2), ("ogbn_mag", 9)
    small, large, retried, last = (list_resources(*case, device="cpu")[job_index][resource] for case in cases)
    assert small < large < retried < last == limit


def test_missing_gpu_partition_falls_back_to_cpus_unless_device_is_cuda(partitions, capsys):
    partitions[:] = [each for each in partitions if each.name not in ("debug", "gpu")]
    assert list_resources("polblogs")[1]["gpu"] is None
    assert "GPU jobs go to the CPUs" in capsys.readouterr().err
    with pytest.raises(UserError, match=r"no GPU partition is usable \(private: group not permitted"):
        list_resources("polblogs", device="cuda")


@pytest.mark.parametrize(
    ("cause", "memory_factor", "time_factor"),
    [
        ("ValueError: broken", 1, 1),
        ("it was pre-empted (SLURM job 7)", 1, 1),
        ("it ran out of memory (SLURM job 7)", 2, 1),
        ("it reached its time limit (SLURM job 7)", 1, 2),
    ],
)
def test_a_retry_doubles_only_what_the_job_ran_out_of(cause, memory_factor, time_factor):
    plan = create_plan(create_config())
    (job,), scheduler = plan.list_jobs("predict"), scheduling.Scheduler(plan, lambda: True, {})
    first = scheduler.compute_resources(job.directory, 1)
    record_failure(job.log, cause)
    second = scheduler.compute_resources(job.directory, 2)
    record_failure(job.log, "ValueError: broken")
    for retry in second, scheduler.compute_resources(job.directory, 3):
        assert (retry["mem_mb"], retry["runtime"]) == (
            first["mem_mb"] * memory_factor,
            first["runtime"] * time_factor,
        )
