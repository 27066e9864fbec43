from dataclasses import replace

import pytest
import yaml
from pipeline_runs import ROOT, create_config, merge_configs, run_in_process

from netspectra.methods.durations import DURATIONS
from netspectra.methods.memory import PEAKS, Size, estimate_peak_mb, find_entry
from netspectra.workflow import resources
from netspectra.workflow.planning import create_plan


def test_job_size_is_that_of_evaluated_graph_not_corpus(tmp_path):
    changes = {"transfer": {"methods": ["netfm_sage"]}, "pretrain": {"netfm_sage": {"corpus": ["com_dblp"]}}}
    plan = create_plan(create_config(changes, {"site": {"cache": str(tmp_path)}}))
    artifacts = [plan.artifacts[job.artifact] for job in plan.list_jobs("embed", "predict", "score")]
    assert {Size(*artifact.size).nodes for artifact in artifacts} == {400}


def test_built_in_functions_have_estimates_below_the_default(tmp_path):
    config = yaml.safe_load((ROOT / "config.yaml").read_text())
    plan = create_plan(
        merge_configs(config, {"tuning": {"committed": False}, "site": {"cache": str(tmp_path)}})
    )
    functions = {
        function for a in plan.artifacts.values() for function in resources.list_estimated_functions(a)
    }
    assert [function for function in functions if find_entry(PEAKS, function, {}) is None] == []
    figure_functions = {
        plan.artifacts[job.artifact].functions["compute"] for job in plan.list_jobs("figure_data")
    }
    timed = functions - figure_functions
    assert [function for function in timed if find_entry(DURATIONS, function, {}) is None] == []
    size = Size(100_000, 1_000_000, 10)
    assert estimate_peak_mb("mine.py:embed", size, {}) > max(estimate_peak_mb(f, size, {}) for f in functions)


@pytest.mark.parametrize("estimate, minutes", [(1, 10), (7, 14), (100, 200)])
def test_runtime_is_twice_the_estimate_with_a_minimum(tmp_path, monkeypatch, estimate, minutes):
    monkeypatch.setattr(resources, "estimate_seconds", lambda *_: 60 * estimate)
    plan = create_plan(create_config({"studies": ["partition"], "site": {"cache": str(tmp_path)}}))
    assert resources.estimate_request(plan, plan.list_jobs("largest_component")[0]).runtime == minutes


def test_requests_grow_with_classes_embedding_width_and_trials(tmp_path):
    def estimate_first_request(method, stage="predict", classes=10, trials=2):
        entry = {"loader": "a:b", "nodes": 10**6, "edges": 10**7, "classes": classes}
        tuned = {"base": "gnn_gcn", "tune": {"dropout": [0.1, 0.5]}}
        study = {"datasets": ["big"], "methods": [method], "settings": ["zero_shot", "supervised"]}
        changes = {"datasets": {"big": entry}, "methods": {"tuned": tuned}, "site": {"max_minutes": 10**6}}
        plan = create_plan(
            create_config(changes, {"transfer": study | {"trials": trials}, "site": {"cache": str(tmp_path)}})
        )
        return resources.estimate_request(plan, replace(plan.list_jobs(stage)[0], seeds=[0]))

    assert (
        estimate_first_request("structural").mem_mb
        < estimate_first_request("svd").mem_mb
        < estimate_first_request("svd", classes=300).mem_mb
    )
    assert (
        estimate_first_request("tuned", "tune", trials=20).runtime
        > 5 * estimate_first_request("tuned", "tune").runtime
    )


def plan_gcn(dataset, epochs, device="auto"):
    method = {"methods": {"gcn": {"base": "gcn", "params": {"epochs": epochs}}}, "site": {"device": device}}
    study = {"datasets": [dataset], "methods": ["gcn"], "settings": ["supervised"]}
    plan = create_plan(create_config(method, {"seeds": [0], "transfer": study}))
    return plan, *plan.list_jobs("predict")


def test_time_is_learned_from_similar_jobs_only_and_a_timeout_restores_the_estimate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def get_minutes(dataset, epochs, **growth):
        plan, job = plan_gcn(dataset, epochs)
        return resources.estimate_request(
            plan, job, False, resources.open_history(plan), resources.Growth(**growth)
        ).runtime

    cases = ("polblogs", 60_000), ("polblogs", 120_000), ("polblogs", 6_000), ("ogbn_arxiv", 2_000)
    before = [get_minutes(*case) for case in cases]
    resources.record_timing(*plan_gcn(*cases[0]), gpu=False, seconds=20 * 60)
    assert before[0] > 400 and [get_minutes(*case) for case in cases] == [41, 81, *before[2:]]
    assert get_minutes(*cases[0], time=2) >= before[0]


def test_a_finished_job_adds_its_time_to_the_history(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(resources, "estimate_seconds", lambda *_: 3600)
    plan = run_in_process(tmp_path)
    (job,) = plan.list_jobs("predict")
    assert resources.estimate_request(plan, job).runtime == 240
    assert resources.estimate_request(plan, job, history=resources.open_history(plan)).runtime == 10


def test_a_job_of_under_two_minutes_gets_no_gpu_unless_the_device_is_cuda(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cases = (30, "auto"), (3000, "auto"), (30, "cuda")
    assert [plan_gcn("polblogs", *case)[1].gpu for case in cases] == [False, True, True]
    resources.record_timing(*plan_gcn("polblogs", 3000), gpu=False, seconds=100)
    assert not plan_gcn("polblogs", 3000)[1].gpu


def test_the_full_study_needs_at_most_2500_submissions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = create_plan(yaml.safe_load((ROOT / "config.yaml").read_text()))
    assert len(plan.jobs) - len(plan.list_jobs("download", "curves", "score")) <= 2500
    assert [job.gpu for job in plan.list_jobs("pretrain")] == [True, True]
