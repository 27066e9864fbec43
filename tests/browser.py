"""Headless Chromium for tests. A test fails if its page logs an error or makes an external request."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

LAPTOP_VIEWPORT = {"width": 1366, "height": 768}
OFFLINE_FLAGS = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SOFTWARE_WEBGL_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


@contextmanager
def launch_chromium():
    """Launch the Chromium on PATH. Start-up takes about a second, so use a module-scoped fixture.

    Yields
    ------
    Browser
        The browser. Without Chromium the test is skipped, or fails if REQUIRE_BROWSER=1.
    """
    if not (executable := shutil.which("chromium")):
        abort_test = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        abort_test("requires chromium on PATH")
    with sync_playwright() as playwright:
        flags = OFFLINE_FLAGS + SOFTWARE_WEBGL_FLAGS
        browser = playwright.chromium.launch(executable_path=executable, args=flags)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_monitored_page(browser, url, **options):
    """Open a page in a new browser context, and assert on exit that it recorded no errors.

    Parameters
    ----------
    browser
        From `launch_chromium`.
    url
        The URL to load.
    **options
        Arguments of `browser.new_context`.

    Yields
    ------
    Page
        The page. `page.errors` lists console errors, exceptions and blocked external requests.
    """
    with browser.new_context(**{"viewport": LAPTOP_VIEWPORT} | options) as context:
        page = context.new_page()
        page.errors = errors = []

        def record_console_error(message):
            if message.type == "error":
                errors.append(f"console: {message.text}")

        def block_request(route):
            errors.append(f"external request: {route.request.url}")
            route.abort()

        context.on("console", record_console_error)  # Context-level listeners also cover pop-ups.
        context.on("weberror", lambda event: errors.append(f"exception: {event.error}"))
        context.route(lambda request_url: not _is_local_url(request_url), block_request)
        page.goto(url)
        yield page
        assert not errors, errors


def _is_local_url(url):
    parts = urlsplit(url)
    return parts.scheme in ("file", "data", "blob") or parts.hostname in ("127.0.0.1", "localhost", "::1")
