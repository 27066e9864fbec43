"""Measure the explorer's render latency: `python -m benchmarks.explorer --mirror DIR`.

Each sampler and layout gets a new server and browser context, with only the graph in the cache. `first` is
the time from opening the URL until the nodes are rendered. `next` is the time to render another sample in the
same page.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from netspectra.explorer.options import LAYOUTS, SAMPLES, InitialView
from netspectra.explorer.workspace import Workspace

WAIT_FOR_RENDER_SCRIPT = """async seed => {
    const waitForFrame = () => new Promise(requestAnimationFrame);
    const getRevision = () => document.querySelector('#graph-picture .js-plotly-plot')?.layout?.uirevision;
    while (!getRevision()?.includes(`, ${seed}, '`) || !document.querySelector('#graph-picture .point'))
        await waitForFrame();
    await waitForFrame();
    await waitForFrame();
    return document.querySelectorAll('#graph-picture .scatterlayer .point').length;
}"""


@contextmanager
def start_explorer(*flags: str) -> Iterator[str]:
    """Run `netspectra explore` with `flags`, and yield its URL."""
    command = [str(Path(sys.executable).with_name("netspectra")), "explore", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield next(line.strip() for line in server.stdout or () if "token=" in line)
        finally:
            server.terminate()


def measure_render_seconds(page: Page, url: str) -> tuple[float, float]:
    """Return the seconds to render the first sample, and the seconds to render the next one."""
    start = time.perf_counter()
    page.goto(url, wait_until="domcontentloaded")
    assert page.evaluate(WAIT_FOR_RENDER_SCRIPT, 0) == InitialView.size
    first_seconds = time.perf_counter() - start
    page.wait_for_selector("#statistics table")
    start = time.perf_counter()
    page.fill("#seed", "1")
    page.press("#seed", "Enter")
    assert page.evaluate(WAIT_FOR_RENDER_SCRIPT, 1) == InitialView.size
    return first_seconds, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", type=lambda path: Path(path).absolute())
    parser.add_argument("--dataset", default="com_dblp")
    parser.add_argument("--samples", nargs="+", default=SAMPLES)
    parser.add_argument("--layouts", nargs="+", default=LAYOUTS)
    arguments = parser.parse_args()
    with TemporaryDirectory() as directory, chdir(directory), sync_playwright() as playwright:
        workspace = Workspace(mirror=arguments.mirror)
        workspace.open_dataset(arguments.dataset)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(
            f"{arguments.dataset}, {InitialView.size} nodes, {os.process_cpu_count()} cores\n"
            "sample     layout         first   next"
        )
        for sample, layout in product(arguments.samples, arguments.layouts):
            for kind in "samples", "layouts", "statistics":
                shutil.rmtree(workspace.cache_directory / kind, ignore_errors=True)
            with (
                start_explorer("--dataset", arguments.dataset, "--sample", sample, "--layout", layout) as url,
                browser.new_context(viewport={"width": 1366, "height": 768}) as browser_context,
            ):
                first_seconds, next_seconds = measure_render_seconds(browser_context.new_page(), url)
            print(f"{sample:<11}{layout:<13}{first_seconds:>7.2f}{next_seconds:>7.2f}", flush=True)


if __name__ == "__main__":
    main()
