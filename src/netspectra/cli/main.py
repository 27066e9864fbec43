"""The entry point of the `netspectra` command."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from netspectra.cli import bundles, cache, explore, graph_commands, partition, plan, studies
from netspectra.errors import UserError

COMMANDS = [
    graph_commands.embed,
    graph_commands.links,
    graph_commands.classify,
    graph_commands.communities,
    partition.partition,
    graph_commands.evaluate,
]
COMMANDS += [studies.init, plan.plan, studies.report, explore.explore]
COMMANDS += [bundles.bundle, bundles.verify]
COMMANDS += [cache.cache]


class _ErrorReportingGroup(click.Group):
    """A command group that reports expected errors as one line, without a traceback."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:  # click exits silently on it
            raise
        except (UserError, OSError) as error:
            raise click.ClickException(" ".join(str(error).splitlines())) from error
        except MemoryError as error:
            raise click.ClickException(f"out of memory. {error}") from error


class _StderrHandler(logging.Handler):
    """A log handler for standard error, which prefixes warnings other than read summaries."""

    def emit(self, record: logging.LogRecord) -> None:
        is_warning = record.levelno >= logging.WARNING and record.name != "netspectra.read"
        click.echo("Warning: " * is_warning + record.getMessage(), err=True)


@contextmanager
def _log_to_stderr() -> Iterator[None]:
    logger, handler = logging.getLogger("netspectra"), _StderrHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@click.group(
    cls=_ErrorReportingGroup, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="netspectra")
@click.pass_context
def main(context: click.Context) -> None:
    """Embeddings, missing links, labels and communities for your graph, from one pretrained model.

    GRAPH is an edge list (CSV, TSV or spaces, optionally gzipped), or a Parquet, Matrix Market, GraphML or
    npz file.
    """
    # Idle OpenBLAS and OpenMP threads would busy-wait, so that the two pools compete for the cores.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    context.with_resource(_log_to_stderr())
