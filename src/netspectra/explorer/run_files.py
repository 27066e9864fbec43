"""A run's figures and leaderboard, which are the only files that the explorer serves."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from dash import html
from flask import Response, abort, send_file

from netspectra.explorer.progress import find_run_directories

FILE_ROUTE = "/runs/<run_name>/<path:relative_path>"
LEADERBOARD_PATH = Path("leaderboard.html")
PIXEL_DENSITY = 2.5


def find_figures(run_directory: Path) -> list[Path]:
    """Find a run's PNG figures, excluding those of stale studies.

    Parameters
    ----------
    run_directory
        `outputs/<name>`.

    Returns
    -------
    list
        Paths relative to `run_directory`: per-study, then pretraining, then per-dataset figures.
    """
    patterns = "studies/[!.]*/*.png", "pretrain/*/*.png", "studies/[!.]*/*/*.png"
    stale_studies = find_stale_studies(run_directory)
    paths = (
        path.relative_to(run_directory)
        for pattern in patterns
        for path in sorted(run_directory.glob(pattern))
    )
    return [path for path in paths if path.parts[0] != "studies" or path.parts[1] not in stale_studies]


def find_stale_studies(run_directory: Path) -> set[str]:
    """Find the studies whose figures are missing, or older than their results.

    Parameters
    ----------
    run_directory
        `outputs/<name>`.

    Returns
    -------
    set
        Study names.
    """

    def get_latest_mtime(paths: Iterable[Path]) -> float:
        return max((path.stat().st_mtime for path in paths), default=0)

    studies = {
        path.name for parent in ("results", "studies") for path in run_directory.glob(f"{parent}/[!.]*")
    }
    return {
        study
        for study in studies
        if get_latest_mtime(run_directory.glob(f"studies/{study}/*"))
        < get_latest_mtime(run_directory.glob(f"results/{study}/**/*.json"))
    }


def serve_file(run_name: str, relative_path: str) -> Response:
    """Handle a request to `FILE_ROUTE`.

    Parameters
    ----------
    run_name
        Untrusted name of a run.
    relative_path
        Untrusted path within the run directory.

    Returns
    -------
    Response
        The file, with a sandboxing Content-Security-Policy.

    Raises
    ------
    NotFound
        Unless the path is the run's leaderboard or one of its figures.
    """
    run_directory = find_run_directories().get(run_name)
    if (
        run_directory is None
        or Path(relative_path) not in (LEADERBOARD_PATH, *find_figures(run_directory))
        or not (run_directory / relative_path).exists()
    ):
        abort(404)
    response = send_file((run_directory / relative_path).absolute())
    # Another user may have written the page; the sandbox prevents it from using the explorer's cookie.
    response.headers["Content-Security-Policy"] = "sandbox allow-scripts allow-downloads"
    return response


def build_leaderboard_link(run_directory: Path) -> html.A | None:
    """Build a link to a run's leaderboard.

    Parameters
    ----------
    run_directory
        `outputs/<name>`.

    Returns
    -------
    A or None
        The link, or None if the leaderboard does not exist.
    """
    if not (run_directory / LEADERBOARD_PATH).exists():
        return None
    return html.A("Open its leaderboard", href=_build_url(run_directory, LEADERBOARD_PATH), target="_blank")


def build_gallery(run_directory: Path) -> list[html.Details]:
    """Build the gallery of a run's figures.

    Parameters
    ----------
    run_directory
        `outputs/<name>`.

    Returns
    -------
    list
        One collapsible section per figure directory; the first is expanded.
    """
    sections: list[html.Details] = []
    for parent, paths in groupby(find_figures(run_directory), lambda path: path.parent):
        figures = [_build_figure(run_directory, path) for path in paths]
        title = html.Summary(f"{parent} ({len(figures)})")
        sections.append(html.Details([title, html.Div(figures, className="gallery")], open=not sections))
    return sections


def _build_figure(run_directory: Path, path: Path) -> html.Figure:
    url, title = _build_url(run_directory, path), path.stem.replace("_", " ").replace("-", " ")
    image = html.Img(srcSet=f"{url} {PIXEL_DENSITY}x", alt=title)
    return html.Figure([html.Figcaption(title), html.A(image, href=url, target="_blank")])


def _build_url(run_directory: Path, path: Path) -> str:
    """Return the file's URL, with its modification time as a cache-busting query string."""
    return f"/runs/{quote(run_directory.name)}/{quote(str(path))}?{(run_directory / path).stat().st_mtime_ns}"
