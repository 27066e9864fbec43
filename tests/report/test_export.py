import altair as alt
import pandas as pd
from results import make_contents, make_group_entries

from netspectra.report.contents import build_task_view
from netspectra.report.export import export_study
from netspectra.report.findings import Figure, Findings, Table
from netspectra.report.markup import render_latex, render_markdown
from netspectra.report.run_metadata import CheckpointInfo, build_pretraining_figure

GRID_MEANS = {"net": [0.9, 0.8], "net[depth=1]": [0.7, 0.6], "net[depth=8]": [0.8, 0.7]}
GRID_MEANS |= {"own[kind=a]": [0.5, 0.5], "own[kind=b]": [0.6, 0.4]}
CARD = {
    "corpus": ["karate"],
    "config": {"steps_per_epoch": 3},
    "history": [{"epoch": 1, "seconds": 2, "loss": 1, "gate": 0.5, "a_weight": 1}],
}


def test_study_directory_contains_every_table_and_figure(tmp_path):
    large_frame = pd.DataFrame({"x": range(6000)})  # more rows than Altair allows by default
    study_findings = Findings(
        "transfer",
        [Table("own", "Own table", "", pd.DataFrame({"a": ["b"]}))],
        [Figure("custom", "Own figure", "", alt.Chart(large_frame).mark_bar().encode(x="count()"))],
    )
    output_directory = tmp_path / "transfer"
    export_study(make_contents(make_group_entries(GRID_MEANS), findings=[study_findings]), output_directory)
    task = "node_classification-full"
    figures = ["custom", *(f"{task}-{name}" for name in ("ranks", "by-depth", "by-kind"))]
    figures += [f"{task}/on-{graph}-{kind}" for graph in ("g0", "g1") for kind in ("scores", "time")]
    tables = ["winners", "own", task, f"{task}/on-g0", f"{task}/on-g1"]
    for suffix, signature, names in (
        ("png", b"\x89PNG", figures),
        ("pdf", b"%PDF", figures),
        ("tex", b"% Needs", tables),
    ):
        assert set(output_directory.rglob(f"*.{suffix}")) == {
            output_directory / f"{name}.{suffix}" for name in names
        }
        assert all(
            (output_directory / f"{name}.{suffix}").read_bytes().startswith(signature) for name in names
        )
    index = (output_directory / "index.md").read_text()
    assert all(f"({name}.png)" in index for name in figures) and "### Own table" in index


def test_every_chart_is_valid_vega_lite():
    """`serialise_chart` skips schema validation because it is slow."""
    view = build_task_view(make_contents(make_group_entries(GRID_MEANS)).group_results[0])
    pretraining_figure = build_pretraining_figure(CheckpointInfo("netfm", CARD, "here"))
    for figure in view.rank_figure, *view.grid_figures, *view.datasets["g0"].figures, pretraining_figure:
        assert figure.chart.to_dict(validate=True)["datasets"]


def test_latex_marks_best_ties_and_intervals():
    entries = make_group_entries({"a_b": [0.9], "close": [0.899]}, noise=0.01) + make_group_entries(
        {"far": [0.1]}, seen_in_pretraining=True
    )
    (table,) = build_task_view(make_contents(entries).group_results[0]).tables.values()
    assert render_latex(table, "transfer").split("\\midrule\n")[1].splitlines()[:3] == [
        r"a\_b & \textbf{0.900}\,{\scriptsize {[}0.871, 0.929{]}} & 0 \\",
        r"close & \textsuperscript{$\approx$}0.899\,{\scriptsize {[}0.870, 0.928{]}} & 0 \\",
        r"far & \textsuperscript{$\dagger$}0.100\,{\scriptsize {[}0.097, 0.103{]}} & 0 \\",
    ]


def test_captions_state_exclusions_and_test_method():
    entries = make_group_entries({"a": [0.9] * 3, "b": [0.899] * 3, "c": [0.99, None, None]}, noise=0.01)
    view = build_task_view(make_contents(entries).group_results[0])
    (table,) = view.tables.values()
    assert "incomplete results: c." in view.rank_figure.caption
    assert all(
        text in table.caption for text in ("incomplete results: c.", "2 results missing", "Bonferroni")
    )
    assert "over the methods ahead" in view.datasets["g0"].table.caption
    assert r"\label{tab:halfhop-node_classification-full}" in render_latex(table, "halfhop")


def test_latex_and_markdown_escape_special_characters():
    table = Table("t", "50%", "a & b", pd.DataFrame({"#": ["[x] \\input{y} $_^~\n\n<b>|"]}))
    assert r"\caption{50\%. a \& b}" in render_latex(table, "transfer")
    assert (
        r"{[}x{]} \textbackslash{}input\{y\} \$\_\textasciicircum{}\textasciitilde{} $<$b$>$$|$ \\"
        in render_latex(table, "transfer")
    )
    assert r"| \[x\] \\input{y} \$\_^\~ \<b\>\| |" in render_markdown(table)
