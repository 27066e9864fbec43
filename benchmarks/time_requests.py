"""Replay a cache's timings in order, and compare each job's time with its estimated and its learned request.

The ratios leave out the minimum request and the allowance for starting, which dominate short jobs.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
import pandas as pd

from netspectra.methods.timings import TimingHistory, Workload
from netspectra.store import load_json
from netspectra.workflow.resources import LEARNED_TIME_MARGIN, TIME_MARGIN


@click.command(help=__doc__)
@click.argument("cache", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--min-seconds", default=1.0, show_default=True, help="Shorter jobs are not counted.")
def main(cache: Path, min_seconds: float) -> None:
    rows = []
    with TemporaryDirectory() as directory:
        for path in sorted(cache.glob("timings/*/*.json"), key=lambda path: path.stat().st_mtime):
            record, history = load_json(path), TimingHistory(Path(directory))
            seconds, workload = record.pop("seconds"), Workload(**record)
            learned = history.predict_seconds(workload)
            history.add_record(path.stem, workload, seconds)
            if seconds >= min_seconds:
                ratio = learned and LEARNED_TIME_MARGIN * learned / seconds
                rows.append({"estimated": TIME_MARGIN * workload.estimate / seconds, "learned": ratio})
    ratios = pd.DataFrame(rows, dtype=float).dropna()
    click.echo(f"{len(ratios)} of {len(rows)} jobs had a similar predecessor. Request over use:")
    summary = {"median": ratios.median(), "under 1": (ratios < 1).mean(), "over 3": (ratios > 3).mean()}
    click.echo(pd.DataFrame(summary).round(2).to_string())


if __name__ == "__main__":
    main()
