import pytest
from pipeline_runs import create_config

from netspectra.errors import UserError
from netspectra.registry import METHODS
from netspectra.workflow.planning import create_plan

OWN_METHOD = "def classify(view, context): ...\ndef communities(view, context): ...\n"
STUDY = {"methods": ["mine"], "tasks": ["node_classification"], "settings": ["zero_shot", "few_shot"]}


@pytest.fixture(autouse=True)
def write_own_method(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(OWN_METHOD)


def plan_rows(entry, **study):
    plan = create_plan(create_config({"methods": {"mine": entry}, "transfer": STUDY | study}))
    return [planned.row for planned in plan.rows]


@pytest.mark.parametrize(
    ("entry", "omitted", "expected"),
    [
        ({"base": "svd"}, "node_classification/zero_shot", ["few_shot"]),
        ({"base": "svd"}, "link_prediction/few_shot", ["zero_shot", "few_shot"]),
        ({"file": "own.py"}, "node_classification/supervised", ["few_shot"]),
    ],
)
def test_omit_removes_only_the_named_row(entry, omitted, expected):
    assert [row["setting"] for row in plan_rows(entry | {"omit": [omitted]})] == expected


@pytest.mark.parametrize(
    ("entry", "omitted"),
    [
        ({"base": "svd"}, "node_classification/supervised"),
        ({"base": "svd"}, "communities/few_shot"),
        ({"base": "gcn"}, "node_classification/zero_shot"),
        ({"base": "label_propagation"}, "link_prediction/few_shot"),
        ({"file": "own.py"}, "link_prediction/supervised"),
        ({"file": "own.py"}, "communities/supervised"),
    ],
)
def test_omit_of_unsupported_setting_is_an_error(entry, omitted):
    with pytest.raises(UserError, match=f"unknown task/setting of mine '{omitted}'"):
        plan_rows(entry | {"omit": [omitted]})


def test_grid_gives_one_row_per_point():
    entry = {"base": "node2vec", "params": {"walks": 2}, "grid": {"p": [1, 2], "q": [4]}}
    params = {row["method"]: row["params"] for row in plan_rows(entry, settings=["zero_shot"])}
    defaults = METHODS["node2vec"].params
    assert params == {f"mine[p={p},q=4]": defaults | {"walks": 2, "p": p, "q": 4} for p in (1, 2)}


def test_entry_takes_precedence_over_built_in_unless_name_is_reserved():
    def plan_entry(name):
        return create_plan(
            create_config({"methods": {name: {"file": "own.py"}}, "transfer": {"methods": [name]}})
        )

    (planned,) = plan_entry("common_neighbours").rows
    assert (planned.row["task"], planned.skip_reason) == ("node_classification", "")
    with pytest.raises(UserError, match="would hide the built-in"):
        plan_entry("resource_allocation")


def test_entry_point_takes_precedence_over_built_in_unless_name_is_reserved(tmp_path, monkeypatch):
    (tmp_path / "plugin-1.dist-info").mkdir()
    (tmp_path / "plugin-1.dist-info/METADATA").write_text("Name: plugin\nVersion: 1\n")
    (tmp_path / "plugin-1.dist-info/entry_points.txt").write_text(
        "[netspectra.methods]\nkatz = own\nsvd = own\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    rows = plan_rows({"base": "katz", "checkpoint": "own.py"})
    assert {row["task"] for row in rows} == {"node_classification"}
    with pytest.raises(UserError, match="registers 'svd', which is a built-in"):
        plan_rows({"base": "svd"})
