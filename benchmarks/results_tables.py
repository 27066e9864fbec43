"""Print the transfer study's tables from a run's leaderboard.

python benchmarks/results_tables.py outputs/workstation/leaderboard.csv
"""

import sys

import pandas as pd

from netspectra.report.leaderboard import IGNORED_ATTRIBUTES_MARK, SEEN_IN_PRETRAINING_MARK

TABLES = {
    "Links, uniform negatives: AUC": ("link_prediction", "full", "auc"),
    "Links, degree-matched negatives: AUC": ("link_prediction", "full", "auc/degree_matched"),
    "Links, hard negatives: AUC": ("link_prediction", "full", "auc/hard"),
    "Nodes, 60% of labels: accuracy": ("node_classification", "full", "accuracy"),
    "Multi-label nodes, 60% of labels: micro-F1": ("node_classification", "full", "micro_f1"),
    "Nodes, 10 labels a class: accuracy": ("node_classification", "10-shot", "accuracy"),
    "Multi-label nodes, 10 labels a class: micro-F1": ("node_classification", "10-shot", "micro_f1"),
    "Communities: NMI against labels": ("communities", "no labels", "nmi"),
}


def format_cell(row: pd.Series) -> str:
    """Format a mean score with its best, tie, pretraining and attribute marks."""
    score = f"**{row['mean']:.3f}**" if row.best else f"{row['mean']:.3f}" + " ≈" * (row.ties_best is True)
    return (
        score
        + SEEN_IN_PRETRAINING_MARK * row.seen_in_pretraining
        + IGNORED_ATTRIBUTES_MARK * row.ignored_attributes
    )


def format_trials(trial_counts: pd.Series) -> str:
    """Format the per-dataset trial counts, as one number if all are equal."""
    return " / ".join(map(str, trial_counts.unique() if trial_counts.nunique() == 1 else trial_counts))


def print_table(title: str, cells: pd.DataFrame) -> None:
    """Print `cells` as a Markdown table under the heading `title`."""
    print(f"\n### {title}\n")
    for row in [cells.index.name, *cells.columns], ["---"] * (1 + cells.shape[1]), *cells.itertuples():
        print(f"| {' | '.join(row)} |")


def main(path: str) -> None:
    leaderboard = pd.read_csv(path).query("study == 'transfer' and status == 'ok'").sort_values("dataset")
    ablations = {}
    for title, (task, protocol, metric) in TABLES.items():
        rows = leaderboard[
            (leaderboard.task == task) & (leaderboard.protocol == protocol) & (leaderboard.metric == metric)
        ]
        if rows.empty:
            continue
        # The mean is NaN if a method lacks a dataset, since it would not be comparable.
        scores = rows.pivot(index="method", columns="dataset", values="mean")
        means = scores.mean(axis=1, skipna=False).sort_values(ascending=False)
        is_ablation = means.index.str.match("netfm_(ablated|untrained)")
        if is_ablation.any():
            ablations[title] = (means[is_ablation] - means["netfm"]).map("{:+.3f}".format, na_action="ignore")
        rows = rows[rows.method.isin(means.index[~is_ablation])]
        rows = rows.assign(best=rows["mean"] == rows.groupby("dataset")["mean"].transform("max"))
        rows = rows.assign(cell=rows.apply(format_cell, axis=1))
        cells = rows.pivot(index="method", columns="dataset", values="cell").loc[means.index[~is_ablation]]
        columns = {
            "mean": means.map("{:.3f}".format, na_action="ignore"),
            "trials": rows.groupby("method").trials.agg(format_trials),
            "CPU s": rows.groupby("method").cpu_seconds.mean().map("{:.1f}".format),
        }
        print_table(title, cells.assign(**columns).fillna(""))
    if ablations:
        changes = pd.DataFrame(ablations).T.fillna("").rename_axis("Change in the mean")
        changes = changes.rename(columns=lambda name: name.partition("_")[2].split("[")[-1].strip("]"))
        print_table("Ablation", changes)


if __name__ == "__main__":
    main(sys.argv[1])
