"""End-to-end tests of each view in Chromium, against `netspectra explore` in a study directory."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import requests
import yaml
from browser import launch_chromium, open_monitored_page
from pipeline_runs import read_leaderboard
from playwright.sync_api import expect

from netspectra.runs import liveness
from netspectra.workflow.files import create_study_directory

TIMEOUT_MS = 240_000
HTML_NODE_NAME = "<b>x</b><img src=y>&amp;"
BLOCKING_METHOD_SOURCE = """
import sys, time
from pathlib import Path

import numpy as np


def classify(view, context):
    for epoch in (1, 2, 3):
        print(f"epoch {epoch} of 3: loss {1 / epoch:.4f}, validation 0.5000", file=sys.stderr, flush=True)
    print("<b>waiting</b>", file=sys.stderr, flush=True)
    while not Path(f"release-{context.seed}").exists():
        time.sleep(0.1)
    return np.full((len(view.queries), view.classes), 1 / view.classes)
"""
CONFIG = {
    "name": "from_shell",
    "seeds": [1],
    "studies": ["transfer"],
    "methods": {"blocking": {"file": "blocking.py"}},
    "transfer": {
        "datasets": ["karate"],
        "tasks": ["node_classification"],
        "settings": ["zero_shot"],
        "methods": ["blocking", "svd"],
    },
}
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def explorer(tmp_path_factory):
    create_study_directory(directory := tmp_path_factory.mktemp("study"))
    (directory / "config.yaml").write_text(yaml.safe_dump(CONFIG))
    (directory / "blocking.py").write_text(BLOCKING_METHOD_SOURCE)
    flags = "--dataset planted_partition --size 150 --sample walk --layout kamada-kawai --dim 2 --mode graph"
    command = [Path(sys.executable).with_name("netspectra"), "explore", *flags.split()]
    with (
        (directory / "stderr.log").open("w") as stderr_file,
        subprocess.Popen(
            command, cwd=directory, stdout=subprocess.PIPE, stderr=stderr_file, text=True
        ) as server,
    ):
        try:
            startup_message = "".join(server.stdout.readline() for _ in range(9))
            url, base_url, token = re.search(r"((http://\S+)/\?token=(\w+))", startup_message).groups()
            yield SimpleNamespace(
                directory=directory,
                url=url,
                base_url=base_url,
                token=token,
                startup_message=startup_message,
                pid=server.pid,
            )
        finally:
            for run_directory in filter(liveness.is_alive, directory.glob("outputs/*")):
                liveness.cancel_run(run_directory)
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0 and "Traceback" not in (directory / "stderr.log").read_text()


@pytest.fixture(scope="module")
def page(explorer):
    """One page shared by all tests, since loading Plotly dominates their run time."""
    with launch_chromium() as browser, open_monitored_page(browser, explorer.url) as page:
        page.set_default_timeout(TIMEOUT_MS)
        yield page


@pytest.fixture(autouse=True)
def assert_no_page_errors(page):
    yield
    assert not page.errors


def select_option(page, dropdown_id, label):
    page.click(f"#{dropdown_id}")
    page.get_by_role("dialog").get_by_role("option", name=label).first.click()
    page.keyboard.press("Escape")  # The dropdown stays open if the option was already selected.


def click_radio(page, group_id, label):
    page.locator(f"#{group_id}").get_by_text(label, exact=True).click()


def fill_input(page, input_id, value):
    page.fill(f"#{input_id}", str(value))
    page.press(f"#{input_id}", "Enter")


def hover_node(page, plot_id, node):
    """Move the mouse to `node` in a 2D plot, and return its viewport coordinates."""
    x, y = page.evaluate(
        """([plotId, node]) => {
            const box = [...document.querySelectorAll(`#${plotId} .scatterlayer .point`)]
                .find(marker => marker.__data__.data === node).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        [plot_id, node],
    )
    page.mouse.move(x - 1, y)
    page.mouse.move(x, y)
    return x, y


def upload_file(page, upload_id, name, text):
    page.set_input_files(
        f"#{upload_id} input", {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    )


def test_server_requires_token_and_binds_to_loopback(explorer, page):
    assert page.url == f"{explorer.base_url}/"
    for path in "/", "/_dash-layout", "/assets/style.css", "/runs/any/leaderboard.html", "/?token=wrong":
        assert requests.get(explorer.base_url + path, timeout=60).status_code == 403
    assert (
        requests.post(f"{explorer.base_url}/_dash-update-component", json={}, timeout=60).status_code == 403
    )
    assert requests.get(explorer.url, timeout=60).status_code == 200

    server = psutil.Process(explorer.pid)
    (bound_address,) = (socket.laddr for socket in server.net_connections() if socket.status == "LISTEN")
    assert (
        bound_address.ip == "127.0.0.1"
        and f"ssh -N -L {bound_address.port}:127.0.0.1:{bound_address.port} " in explorer.startup_message
    )
    file_contents = [path.read_bytes() for path in explorer.directory.rglob("*") if path.is_file()]
    assert not any(explorer.token.encode() in content for content in file_contents)


def test_graph_view_responds_to_controls(page):
    caption, nodes = page.locator("#graph-caption"), page.locator("#graph-picture .scatterlayer .point")
    expect(caption).to_contain_text(re.compile(r"150 of [\d,]+ nodes, random walk .* Kamada-Kawai layout"))
    expect(nodes).to_have_count(150)
    expect(page.locator("#statistics tbody tr").first).to_have_text(re.compile(r"Nodes[\d,]+150"))
    expect(page.locator("#graph-picture .legend")).to_have_text(
        re.compile(r"Edges within.*Edges across.*1: \d+% class \d")
    )
    select_option(page, "layout", "Embedding")
    expect(caption).to_contain_text("Embedding layout")
    click_radio(page, "colour", "Degree")
    expect(page.locator("#graph-picture .colorbar")).to_be_visible()
    click_radio(page, "colour", "Class")
    expect(page.locator("#graph-picture .legend")).to_contain_text(re.compile(r"\)class \d \(\d+\)"))

    select_option(page, "layout", "Circular")
    fill_input(page, "centre", "7")
    fill_input(page, "size", 3)
    expect(caption).to_contain_text(re.compile(r"3 of .* around 7\. Circular"))
    expect(nodes).to_have_count(3)
    coordinates = hover_node(page, "graph-picture", 7)
    expect(tooltip := page.locator("#graph-picture .hovertext")).to_contain_text("not drawn")
    unsampled_count = int(re.search(r"with (\d+) not drawn", tooltip.text_content())[1])
    page.mouse.click(*coordinates)
    expect(nodes).to_have_count(3 + unsampled_count)
    page.click("#undo")
    expect(nodes).to_have_count(3)

    fill_input(page, "size", 150)
    click_radio(page, "dim", "3D")
    expect(page.locator("#graph-picture .gl-container canvas")).to_be_visible()
    click_radio(page, "dim", "2D")
    expect(nodes).to_have_count(150)
    fill_input(page, "centre", "missing")
    expect(page.locator("#graph-error")).to_contain_text("has no node 'missing'")


def test_uploaded_files_are_validated_and_escaped(page):
    click_radio(page, "mode", "Graph")
    upload_file(page, "edges-file", "bad.csv", "source,target,weight\na,b,1\nb,c,-2\n")
    expect(page.locator("#graph-error")).to_contain_text("the edge from 'b' to 'c' has weight -2")

    select_option(page, "layout", "Circular")
    upload_file(page, "edges-file", "my graph.csv", f"source,target\n{HTML_NODE_NAME},b\nb,c\nc,d\n")
    expect(page.locator("#graph-caption")).to_contain_text("my-graph: all 4 nodes")
    click_radio(page, "colour", "Class")
    upload_file(page, "labels-file", "labels.csv", f"node,label\n{HTML_NODE_NAME},<i>red</i>\nb,blue\n")
    expect(page.locator("#graph-picture .legend")).to_contain_text("<i>red</i> (1)")
    hover_node(page, "graph-picture", 0)
    expect(page.locator("#graph-picture .hovertext")).to_contain_text(HTML_NODE_NAME)

    click_radio(page, "mode", "Model")
    page.click("#predict")
    expect(page.locator("#model-error")).to_contain_text("too few labelled nodes")


def test_model_view_shows_predictions_for_both_tasks(page):
    click_radio(page, "mode", "Model")
    select_option(page, "dataset", "planted_partition")
    fill_input(page, "epochs", 2)
    expect(page.locator("#model-error")).to_be_hidden()
    page.click("#predict")
    scores, legend = page.locator("#model-scores"), page.locator("#model-picture .legend")
    expect(scores).to_contain_text(re.compile(r"Epoch 0: accuracy 0\.\d+"))
    expect(legend).to_contain_text(re.compile(r"Training examples \(\d+\)Right \(\d+\)"))
    expect(page.locator("#confusion .heatmaplayer image")).to_be_visible()
    page.get_by_role("slider").press("End")
    expect(scores).to_contain_text("Epoch 2: accuracy")
    click_radio(page, "show", "Confidence")
    expect(page.locator("#model-picture .colorbar")).to_be_visible()
    click_radio(page, "show", "Predicted")
    expect(legend).to_contain_text(re.compile(r"class \d \(\d+\)"))

    click_radio(page, "task", "Link prediction")
    expect(scores).to_be_hidden()
    page.click("#predict")
    expect(scores).to_contain_text(re.compile(r"Epoch 0: auc 0\.\d+"))
    expect(legend).to_contain_text("Predicted edges")
    click_radio(page, "show", "Errors")
    expect(legend).to_contain_text(re.compile("Hidden edges found.*Hidden edges missed"))


def test_launched_study_shows_progress_and_figures(explorer, page):
    click_radio(page, "mode", "Runs")
    expect(page.locator("#run-status")).to_contain_text("No run has started")
    page.locator("#option-methods button").first.click()
    page.get_by_role("dialog").get_by_role("option", name="svd").click()
    page.keyboard.press("Escape")
    fill_input(page, "run-name", "../elsewhere")
    page.click("#start")
    expect(page.locator("#start-error")).to_contain_text("The run name must be at most 64 ASCII letters")
    fill_input(page, "run-name", "")
    page.click("#start")

    expect(page.locator("#unfinished-jobs")).to_contain_text(
        re.compile("running.*predict karate.*blocking<b>waiting</b>")
    )
    expect(page.locator("#training .scatterlayer .point")).to_have_count(6)
    expect(page.locator("#log")).to_contain_text("localrule predict")
    select_option(page, "job", "predict karate")
    expect(page.locator("#log")).to_contain_text("epoch 3 of 3")
    (explorer.directory / "release-0").touch()
    expect(page.locator("#run-status")).to_contain_text(re.compile(r"finished (\d+) of \1 jobs"))
    assert set(read_leaderboard(explorer.directory, "transfer-1").method) == {"blocking"}

    expect(page.locator("#run-figures img").first).to_be_visible()
    page.wait_for_function("document.querySelector('#run-figures img').naturalWidth > 100")
    with page.expect_popup() as popup:
        page.get_by_text("Open its leaderboard").click()
    expect(popup.value.locator("svg.marks").first).to_be_attached()
    assert popup.value.evaluate("origin") == "null"  # A sandboxed page has an opaque origin.
    popup.value.close()
    assert page.request.get(f"{explorer.base_url}/runs/transfer-1/config.yaml").status == 404


def test_run_started_from_shell_can_be_monitored_and_cancelled(explorer, page):
    click_radio(page, "mode", "Runs")
    target = "outputs/from_shell/results/transfer/karate/node_classification/supervised/blocking.json"
    command = [sys.executable, "-m", "snakemake", target, "--cores", "1"]
    with subprocess.Popen(
        command, cwd=explorer.directory, stderr=subprocess.DEVNULL, start_new_session=True
    ) as process:
        try:
            while not liveness.is_alive(explorer.directory / "outputs" / "from_shell"):
                assert process.poll() is None
                time.sleep(0.1)
            select_option(page, "run", "from_shell")
            expect(page.locator("#unfinished-jobs")).to_contain_text("<b>waiting</b>")
            expect(page.locator("#log")).to_contain_text("localrule predict")
            jobs = psutil.Process(process.pid).children(recursive=True)
            page.once("dialog", lambda dialog: dialog.accept())
            page.click("#cancel")
            expect(page.locator("#run-status")).to_contain_text("cancelled")
        finally:
            (explorer.directory / "release-1").touch()
    assert jobs and not any(job.is_running() and job.status() != psutil.STATUS_ZOMBIE for job in jobs)
    expect(page.locator("#unfinished-jobs")).to_contain_text("stopped")
    assert not (explorer.directory / target).exists() and not list(
        explorer.directory.glob(".snakemake/locks/*")
    )
