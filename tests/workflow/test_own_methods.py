from pipeline_runs import (
    ROOT,
    read_leaderboard,
    run_in_process,
    run_snakemake,
    write_config,
)

import netspectra
from netspectra.graph import Graph
from netspectra.workflow.fingerprint import Fingerprints

EXAMPLE = ROOT / "examples" / "smoothed_noise.py"
PATH_GRAPH = Graph.from_edges([[0, 1], [1, 2], [2, 3]], 4)


def test_entry_point_runs_as_method_and_fingerprint_covers_its_package(tmp_path, monkeypatch):
    site = tmp_path / "site"
    (site / "plugin-1.dist-info").mkdir(parents=True)
    (site / "plugin-1.dist-info/METADATA").write_text("Name: plugin\nVersion: 1\n")
    (site / "plugin-1.dist-info/entry_points.txt").write_text(
        "[netspectra.methods]\nplugin_method = plugin.method\n"
    )
    (site / "plugin").mkdir()
    for name in "__init__", "relative", "absolute":
        (site / f"plugin/{name}.py").touch()
    (site / "plugin/method.py").write_text(
        "from . import relative\nimport plugin.absolute\n" + EXAMPLE.read_text()
    )
    monkeypatch.syspath_prepend(site)

    run_in_process(tmp_path, {"transfer": {"methods": ["plugin_method"]}})
    assert read_leaderboard(tmp_path).set_index("metric")["mean"]["accuracy"] > 0.5
    files = Fingerprints().fingerprint_code(("plugin.method:embed",)).files
    assert {path.stem for path in files} == {"__init__", "method", "relative", "absolute"}
    by_name, by_file = (
        netspectra.embed(PATH_GRAPH.adjacency, method=name) for name in ("plugin_method", str(EXAMPLE))
    )
    assert by_name.equals(by_file)


def test_failed_method_affects_only_its_row_and_is_retried(tmp_path):
    (tmp_path / "unstable.py").write_text(
        "import os\nimport numpy as np\n"
        "def classify(view, context):\n"
        "    return np.full((len(view.queries), view.classes), float(os.environ['SCORE']))\n"
    )
    study = {"datasets": ["planted_partition", "road_grid"], "methods": ["unstable", "label_propagation"]}
    write_config(tmp_path, {"methods": {"unstable": {"file": "unstable.py"}}, "transfer": study})
    assert run_snakemake(tmp_path, SCORE="nan").returncode == 1
    rows = read_leaderboard(tmp_path).groupby(["dataset", "method"]).first()
    failed, skipped = rows.loc["planted_partition", "unstable"], rows.loc["road_grid", "unstable"]
    assert (
        failed.status == "failed" and "NaN" in failed.reason and "NaN" in (tmp_path / failed.log).read_text()
    )
    assert (skipped.status, skipped.reason) == ("skipped", "the dataset has no labels")
    assert rows.status["planted_partition", "label_propagation"] == "ok"

    assert run_snakemake(tmp_path, SCORE="0.25").returncode == 0
    assert set(read_leaderboard(tmp_path).query("dataset == 'planted_partition'").status) == {"ok"}

    (tmp_path / "unstable.py").write_text("def classify(view, context):\n    raise ValueError('broken')\n")
    assert run_snakemake(tmp_path).returncode == 1
    assert [path.stem for path in tmp_path.glob("outputs/small/results/**/*.json")] == ["label_propagation"]


def test_one_file_can_embed_and_partition(tmp_path):
    code = "\ndef partition(view, context):\n    return np.arange(view.graph.node_count) % view.classes\n"
    (tmp_path / "both.py").write_text(EXAMPLE.read_text() + code)
    study = {
        "graphs": [{"dataset": "karate", "k": 2}],
        "goals": [{"objective": "ratio"}],
        "methods": ["both"],
    }
    run_in_process(
        tmp_path, {"studies": ["partition"], "methods": {"both": {"file": "both.py"}}, "partition": study}
    )
    scores = read_leaderboard(tmp_path).set_index("metric")["mean"]
    assert scores.largest_part == 17 and 0 < scores.lower_bound < scores.ratio_cut
