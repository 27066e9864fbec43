# Targets for parts of a run.

from functools import partial

from netspectra.registry import FEATURES
from netspectra.studies.table import STUDIES


rule downloads:
    """Every file that the config needs, in <cache>/mirror, which serves as a mirror elsewhere."""
    input:
        RUN.list_outputs("download"),


rule features:
    input:
        RUN.list_outputs(*(feature.stage for feature in FEATURES.values())),


rule pretrain:
    input:
        list(RUN.list_published("pretrain")),


rule export:
    """The leaderboard, and every table and figure as a file."""
    input:
        rules.leaderboard.input,
        rules.leaderboard.output,
        [get_stamp(RUN.plan, f"export-{study}") for study in ("overview", *config["studies"])],


# A study's results, with its tables and figures.
for study in STUDIES:

    rule:
        name:
            study
        input:
            partial(RUN.list_study_targets, study),
