# Validate the config and plan every job. The rules look up their inputs, options and resources in the plan.
#
# A cached file's path is <cache>/<stage>/{artifact}/{seeds}/<file>. {artifact} ends in a digest of its
# options, code and inputs, so any change requests a new file. {seeds} is the batch that one job computes.

from netspectra.runs.cache_access import CacheAccess
from netspectra.workflow.files import PIPELINE
from netspectra.runs.hooks import finish_run, start_run
from netspectra.workflow.run import Run

ENVIRONMENT = PIPELINE / "envs" / "netspectra.yaml"
RUN = Run(workflow, config, ENVIRONMENT)
CACHE, CACHE_ACCESS = RUN.cache, CacheAccess(RUN.plan)
get_input, get_options = RUN.get_input, RUN.get_options
get_resource, get_site_resources = RUN.get_resource, RUN.get_site_resources

# `onstart` sets these variables: a path in the command itself would rerun every job when it moves.
# -P keeps scripts/ and the working directory off sys.path.
PYTHON = 'NUMBA_NUM_THREADS={threads} PYTHONPATH="$NETSPECTRA_PATH" "$NETSPECTRA_PYTHON" -P'


def format_job_command(arguments):
    """The runner verifies the inputs, calls the script's `run` for each seed, and writes the manifest."""
    return f'{PYTHON} -m netspectra.jobs.supervisor "$NETSPECTRA_SCRIPTS"/{arguments}'


def format_script_command(arguments):
    return f'{PYTHON} "$NETSPECTRA_SCRIPTS"/{arguments}'


wildcard_constraints:
    artifact=r"[^/]+",
    seeds=r"[\d_-]+",


onstart:
    RUN.prepare_cluster()
    CACHE_ACCESS.acquire(workflow.dag)
    start_run(RUN.plan, log, RUN.uses_conda)


onsuccess:
    finish_run(RUN.plan, succeeded=True)


onerror:
    finish_run(RUN.plan, succeeded=False)
