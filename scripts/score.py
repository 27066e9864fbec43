"""Score one row's predictions on each seed."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from netspectra.jobs.scoring import score_predictions
from netspectra.report.record import Record
from netspectra.report.redaction import PathRedactor
from netspectra.store import save_json
from netspectra.workflow.stage import Stage, load_costs


def run(stage: Stage) -> None:
    records = [record for seed in stage.options["seeds"] for record in score_seed(replace(stage, seed=seed))]
    if is_in_corpus(stage):
        records = [replace(record, seen_in_pretraining=True) for record in records]
    redactor = PathRedactor(stage.options["row"])
    save_json(stage.outputs["result"], {"records": redactor.redact(list(map(asdict, records)))})


def score_seed(stage: Stage) -> Iterator[Record]:
    costs = load_costs(stage.inputs["predictions"], stage.seed)
    *upstream, own = costs.values()
    for record in score_predictions(stage):
        yield replace(
            record,
            seconds=own["seconds"],
            upstream_seconds=sum(cost["seconds"] for cost in upstream),
            cpu_seconds=sum(cost["cpu_seconds"] for cost in costs.values()),
            peak_memory_mb=max(cost["peak_memory_mb"] for cost in costs.values()),
            hardware=" + ".join(sorted({cost["hardware"] for cost in costs.values()})),
            artifacts=["/".join(stage.inputs["answers"][0].parts[-4:-2]), *costs],
        )


def is_in_corpus(stage: Stage) -> bool:
    """Return whether the dataset has the fingerprint of a graph in the method's pretraining corpus."""
    corpus = set(stage.options["corpus"])
    for path in stage.inputs.get("corpus", []):
        corpus.add(str(stage.select([path.parts[-3]]).load_arrays("corpus")["fingerprints"][0]))
    return not corpus.isdisjoint(stage.load_arrays("fingerprints").get("fingerprints", []))
