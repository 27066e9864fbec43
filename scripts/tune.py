"""Search a method's settings on the validation data, unless saved ones belong to this split."""

from dataclasses import replace
from pathlib import Path

from netspectra.store import load_json, save_json
from netspectra.tasks.few_shot import sample_few_shot_view
from netspectra.tasks.search import search_settings
from netspectra.tasks.trial_log import TrialLog
from netspectra.tasks.trials import compute_split_digest
from netspectra.workflow.stage import SPLIT_DIGEST, Stage


def run(stage: Stage) -> None:
    options, path = stage.options, stage.outputs["settings"]
    view = replace(stage, seed=stage.seed if stage.per_seed else options["shared_split"]).load_view()
    split = {SPLIT_DIGEST: compute_split_digest(view)} if options["is_random_split"] else {}
    settings = options["saved"].get(str(stage.seed))
    trials: list[dict[str, object]] = []
    if not settings or settings.get(SPLIT_DIGEST) != split.get(SPLIT_DIGEST):
        settings, trials = search_settings(
            stage.load_function("method"),
            sample_few_shot_view(view, options["shots"], stage.seed) if options["shots"] else view,
            stage.create_context(),
            stage.load_function("embed") if "embed" in stage.functions else None,
            log=open_trial_log(stage, stage.seed),
            **{name: options[name] for name in ("space", "trials", "validation", "ignores")},
        )
    earlier_seeds = load_json(path) if path.exists() and path.stat().st_size else {}
    key = str(stage.seed) if stage.per_seed else "any"
    save_json(path, earlier_seeds | {key: {"settings": settings | split, "trials": trials}})
    for seed in stage.seeds if stage.seed == stage.seeds[-1] else ():
        open_trial_log(stage, seed).finish_search(options["trials"])


def open_trial_log(stage: Stage, seed: int) -> TrialLog:
    return TrialLog(Path(stage.options["trial_directory"], f"{seed}.json"))
