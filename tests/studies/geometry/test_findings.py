import numpy as np
from results import make_entry

from netspectra.report.leaderboard import build_lines
from netspectra.report.results import StudyResults
from netspectra.studies.geometry.findings import build_findings

EUCLIDEAN_SCORES, NOISE = np.array([0.8, 0.82, 0.78, 0.81, 0.79]), np.array([1, -1, 2, -2, 0]) / 1000


def make_link_entry(space, dimensions, scores, metric="auc", **params):
    params = {"space": space, "dimensions": dimensions} | params
    name = f"{space}[dimensions={dimensions}]"
    return make_entry(name, scores, "tuned", metric, task="link_prediction", params=params)


def compute_outcomes(*entries):
    tables = {
        table.name: table.frame
        for table in build_findings(StudyResults("geometry", build_lines(entries))).tables
    }
    return tables["curvature"].set_index("method").curvature.to_dict() if "curvature" in tables else None


def test_outcomes_name_grid_points_with_significant_gain_or_loss():
    assert compute_outcomes(
        *(make_link_entry("euclidean", dimensions, EUCLIDEAN_SCORES) for dimensions in (2, 4, 8)),
        make_link_entry("hyperbolic", 2, EUCLIDEAN_SCORES + 0.05 + NOISE, curvature=1),
        make_link_entry("hyperbolic", 4, EUCLIDEAN_SCORES + 0.001 + NOISE, curvature=1),
        make_link_entry("hyperbolic", 8, EUCLIDEAN_SCORES - 0.05 + NOISE, curvature=1),
        make_link_entry("spherical", 2, EUCLIDEAN_SCORES + NOISE),
    ) == {
        "hyperbolic": "helps at dimensions=2; hurts at dimensions=8; no measurable difference otherwise",
        "spherical": "no measurable difference",
    }


def test_significance_uses_holm_corrected_p_value():
    marginal_pair = [
        make_link_entry("euclidean", 2, EUCLIDEAN_SCORES),
        make_link_entry("hyperbolic", 2, EUCLIDEAN_SCORES + 0.0032 + NOISE),
    ]
    assert compute_outcomes(*marginal_pair) == {"hyperbolic": "helps"}
    assert (
        compute_outcomes(*marginal_pair, make_link_entry("spherical", 2, EUCLIDEAN_SCORES + NOISE))[
            "hyperbolic"
        ]
        == "no measurable difference"
    )


def test_single_run_is_not_tested():
    assert compute_outcomes(
        make_link_entry("euclidean", 2, [0.5]), make_link_entry("spherical", 2, [0.9])
    ) == {"spherical": "not tested"}


def test_comparison_requires_euclidean_line_with_equal_params_and_runs():
    curved = make_link_entry("hyperbolic", 2, EUCLIDEAN_SCORES + 0.05 + NOISE)
    others = (
        make_link_entry("euclidean", 4, EUCLIDEAN_SCORES),
        make_entry("own", EUCLIDEAN_SCORES, "tuned", "auc", task="link_prediction"),
    )
    assert compute_outcomes(curved, *others) is None
    assert compute_outcomes(curved, make_link_entry("euclidean", 2, EUCLIDEAN_SCORES, layer="mlp")) is None
    assert compute_outcomes(curved, make_link_entry("euclidean", 2, EUCLIDEAN_SCORES[:3])) is None


def test_empty_results_give_empty_findings():
    findings = build_findings(StudyResults("geometry", []))
    assert not findings.tables and not findings.figures
