"""Factories of synthetic results for the report tests."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from netspectra.report.contents import ReportContents
from netspectra.report.leaderboard import LeaderboardEntry, build_leaderboard_frame, build_lines
from netspectra.report.record import Record, Row

DEFAULT_ROW = Row("transfer", "graph", "node_classification", "zero_shot", "method", {}, "full")


def make_entry(method, values, protocol="full", metric="accuracy", **fields):
    """Create a finished entry with one record per item of `values`.

    `fields` override fields of `DEFAULT_ROW`, or of the records: a scalar for all, or one value per record.
    """
    row_fields = {name: fields.pop(name) for name in vars(DEFAULT_ROW) if name in fields}
    row = replace(DEFAULT_ROW, method=method, protocol=protocol, **row_fields)
    columns = {
        "split": range(len(values)),
        "seed": range(len(values)),
        "overlap": 0.25,
        "value": values,
        "hardware": "cpu",
    }
    runs = pd.DataFrame(columns | fields).to_dict("records")
    return LeaderboardEntry(row, "ok", [Record(**asdict(row), metric=metric, **run) for run in runs])


def make_group_entries(means_by_method, noise=0.001, **fields):
    """Create five-run entries with the given means on the datasets g0, g1, ... A mean of None is pending."""
    rng, entries = np.random.default_rng(0), []
    for method, means in means_by_method.items():
        for index, mean in enumerate(means):
            offsets = rng.permutation([-2, -1, 0, 1, 2]) * noise
            entry = make_entry(method, (mean or 0) + offsets, dataset=f"g{index}", **fields)
            entries.append(
                entry if mean else LeaderboardEntry(entry.row, "pending", reason="it has not run yet")
            )
    return entries


def make_leaderboard(entries):
    """Return the frame of leaderboard.csv for `entries`."""
    return build_leaderboard_frame(build_lines(entries))


def make_contents(entries, base_methods=None, **fields):
    """Create report contents with a minimal config, in which the protocol `depth` is a sweep."""
    config = {
        "name": "synthetic",
        "seeds": [0, 1],
        "methods": {name: {"base": base} for name, base in (base_methods or {}).items()},
        "pretrain": {},
        "transfer": {"sweeps": {"depth": {"methods": ["a"]}}},
    }
    return ReportContents(config, entries, **fields)
