"""leaderboard.html in a browser. Each test also fails on a console error or an external request."""

from dataclasses import replace

import altair as alt
import pandas as pd
import pytest
from browser import LAPTOP_VIEWPORT, launch_chromium, open_monitored_page
from results import DEFAULT_ROW, make_contents, make_entry, make_group_entries

from netspectra.report.findings import Figure, Findings, Table
from netspectra.report.leaderboard import LeaderboardEntry
from netspectra.report.page import write_page
from netspectra.report.run_metadata import CheckpointInfo, DatasetInfo

MARKUP_STRING = "</script><b id='injected'>\"{{ 7 * 7 }}&amp;"
"""A string that is parsed as HTML or Jinja syntax unless it is escaped."""
MEANS = {"best": [0.9, 0.8], "close": [0.899, 0.7], MARKUP_STRING: [0.2, 0.3], "best[depth=1]": [0.5, 0.6]}
MEANS |= {"best[depth=16]": [0.6, 0.5]}
HISTORY = [{"epoch": epoch, "seconds": 1, "loss": 1 / epoch, "gate": 0.5} for epoch in (1, 2)]


def add_second_metric(entry):
    top5_records = [replace(record, metric="top5", value=0.321) for record in entry.records]
    return replace(entry, records=[*entry.records, *top5_records])


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    entries = list(map(add_second_metric, make_group_entries(MEANS, noise=0.01, seconds=3)))
    entries += make_group_entries(
        {"other": [0.9], "best": [0.5]}, protocol="10-shot", seen_in_pretraining=True
    )
    entries += [
        LeaderboardEntry(
            replace(DEFAULT_ROW, task="communities", method="broken"),
            "failed",
            reason=MARKUP_STRING,
            log="a.log",
        )
    ]
    chart = alt.Chart(pd.DataFrame({"label": [MARKUP_STRING]})).mark_bar().encode(y="label:N", x="count()")
    tables = [
        Table(name, name, MARKUP_STRING, pd.DataFrame({MARKUP_STRING: [MARKUP_STRING]}))
        for name in ("own", "published")
    ]
    contents = make_contents(
        entries,
        findings=[Findings("transfer", tables, [Figure("custom", MARKUP_STRING, MARKUP_STRING, chart)])],
        datasets=[DatasetInfo("g0", ["transfer"], MARKUP_STRING, {"Nodes": 1200})],
        checkpoints=[
            CheckpointInfo(
                "netfm",
                {"history": HISTORY, "corpus": [MARKUP_STRING], "config": {"steps_per_epoch": 3}},
                "here",
            )
        ],
        logs={"a.log": f"Traceback\n{MARKUP_STRING}"},
    )
    write_page(contents, path := tmp_path_factory.mktemp("page") / "leaderboard.html")
    return path.as_uri()


@pytest.fixture
def page(browser, url):
    with open_monitored_page(browser, url) as page:
        yield page


def wait_for_chart(page, name):
    figure = page.locator(f'figure[data-name="{name}"]')
    figure.scroll_into_view_if_needed()
    figure.locator("svg").wait_for()
    return figure


def get_column_texts(table, column_number=1):
    return table.locator(f"tbody tr:visible td:nth-child({column_number})").all_inner_texts()


def test_winners_table_fits_viewport_and_links_to_tasks(page):
    winners = page.locator("#winners")
    box = winners.bounding_box()
    assert box["y"] + box["height"] < LAPTOP_VIEWPORT["height"]
    assert box["x"] + box["width"] < LAPTOP_VIEWPORT["width"]
    first, second = (" ".join(row.split()) for row in winners.locator("tbody tr").all_inner_texts())
    assert first.endswith("full best close +5.1 points accuracy On 1 of 2 3.0 s against 3.0 s 0 against 0")
    assert "other† best" in second
    winners.get_by_text("10-shot").click()
    assert page.locator(".task-summary:visible").inner_text().startswith("other† ranks first")


def test_tables_sort_filter_and_switch_metric(page):
    table = page.locator("#tasks table:visible").first
    assert get_column_texts(table)[:3] == ["best", "close", MARKUP_STRING]
    assert [cell.split()[0] for cell in get_column_texts(table, 3)[:3]] == ["0.900", "≈", "0.200"]
    table.get_by_role("button", name="g0").click()
    assert get_column_texts(table) == [MARKUP_STRING, "best[depth=1]", "best[depth=16]", "close", "best"]
    for expected_order in ["best", "close", MARKUP_STRING], [MARKUP_STRING, "close", "best"]:
        table.get_by_role("button", name="Mean rank").click()
        assert get_column_texts(table)[:3] == expected_order  # unranked rows are last in both directions
    page.locator("#tasks [data-filter]").fill("CLOSE, =16")
    assert get_column_texts(table) == ["close", "best[depth=16]"]
    page.select_option("#task-0-metric", label="top-5 accuracy")
    assert get_column_texts(table, 3) == ["0.321 [0.321, 0.321]"] * 2


def test_every_chart_renders_and_markup_is_escaped(page):
    task = "node_classification-full"
    for name in f"{task}-ranks", f"{task}/on-g0-scores", f"{task}/on-g0-time", "custom":
        assert MARKUP_STRING[:20] in wait_for_chart(page, name).locator("svg").text_content()
    assert "depth" in wait_for_chart(page, f"{task}-by-depth").locator("svg").text_content()
    assert "Gate" in wait_for_chart(page, "pretraining-netfm").locator("svg").text_content()
    page.locator("#task-0-graph").get_by_text("g1").click()
    bars = wait_for_chart(page, f"{task}/on-g1-scores")
    bars.locator("select").select_option("Top-5 accuracy")
    bars.get_by_text("0.321").first.wait_for()
    for section in "studies", "published", "pretraining", "missing", "datasets":
        assert MARKUP_STRING in page.locator(f"#{section}").inner_text()
    assert page.locator("#missing pre").inner_text() == f"Traceback\n{MARKUP_STRING}"
    assert page.locator("#published figure").get_attribute("data-name") == "published"
    assert page.locator("#injected").count() == 0


def test_figure_and_table_download(page):
    figure, table = wait_for_chart(page, "custom"), page.locator('figure[data-name="own"]')
    for container, label, name, signature in (
        (figure, "PNG", "custom.png", b"\x89PNG"),
        (table, "LaTeX", "transfer-own.tex", b"%"),
    ):
        with page.expect_download() as download:
            container.get_by_text(label, exact=True).click()
        assert download.value.suggested_filename == name
        assert download.value.path().read_bytes().startswith(signature)


def test_page_renders_with_zero_or_one_result(browser, tmp_path):
    for entries, text in (
        (make_group_entries({"a": [None]}), "No results yet; 1 pending"),
        ([make_entry("a", [0.5])], "Only a has"),
    ):
        write_page(make_contents(entries), path := tmp_path / "leaderboard.html")
        with open_monitored_page(browser, path.as_uri()) as page:
            assert text in page.inner_text("main")
            for figure in page.locator("figure.chart").all():
                wait_for_chart(page, figure.get_attribute("data-name"))


def test_monitored_page_fails_on_script_error(browser, tmp_path):
    (path := tmp_path / "bad.html").write_text("<script>undefinedFunction()</script>")
    with (
        pytest.raises(AssertionError, match="undefinedFunction"),
        open_monitored_page(browser, path.as_uri()),
    ):
        pass
