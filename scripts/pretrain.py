"""Pretrain a model on its corpus, resuming after the last finished epoch."""

from netspectra.data.graph_fingerprint import compute_fingerprint
from netspectra.models.checkpoint import save_checkpoint
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    corpus = {name: stage.select(artifact_ids) for name, artifact_ids in stage.options["corpus"]}
    graphs = {name: files.load_graph("graph") for name, files in corpus.items()}
    features = {name: files.load_arrays("features") for name, files in corpus.items()}
    extra = {"features": features} if any(features.values()) else {}
    pretrain, config = stage.load_function("pretrain"), stage.options["config"]
    weights, card = pretrain(graphs, config, stage.resume, stage.device, **extra)
    fingerprints = {name: compute_fingerprint(graph) for name, graph in graphs.items()}
    save_checkpoint(stage.outputs["model"], weights, card | {"corpus_fingerprints": fingerprints})
