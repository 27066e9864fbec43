"""Compute the records behind one of a study's figures."""

from dataclasses import replace

from netspectra.store import save_json
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    files = {
        method: [replace(stage.select(ids), options=options, seed=seed) for seed in stage.options["seeds"]]
        for method, ids, options in stage.options["rows"]
    }
    save_json(stage.outputs["figure_data"], {"rows": list(stage.load_function("compute")(files))})
