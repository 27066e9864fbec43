"""The prediction subprocess of the model view: `python -m netspectra.explorer.worker REQUEST.json`."""

import logging
import sys
from dataclasses import replace
from pathlib import Path

from netspectra.api.configured_method import configure_method
from netspectra.api.epoch_predictions import predict_per_epoch
from netspectra.errors import UserError
from netspectra.store import load_graph, load_json, save_arrays


def run_prediction(request_path: Path) -> None:
    """Run `predict_per_epoch` and save its arrays.

    Parameters
    ----------
    request_path
        JSON file of a `PredictionRequest`. The output has the same path, with the suffix .npz.
    """
    request = load_json(request_path)
    graph = load_graph(Path(request["graph"]))
    graph = graph if request["attributes"] else replace(graph, attributes=None)
    method = configure_method(
        request["model"], request["task"], seed=request["seed"], checkpoint=request["checkpoint"]
    )
    results = predict_per_epoch(graph, request["task"], method, request["shots"], request["epochs"])
    save_arrays(request_path.with_suffix(".npz"), results)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("netspectra").setLevel(logging.INFO)
    try:
        run_prediction(Path(sys.argv[1]))
    except UserError as error:
        sys.exit(" ".join(str(error).splitlines()))
