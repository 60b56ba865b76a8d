"""Control of the report in headless Chromium, for the tests and the benchmark."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers.commands import start_command
from tests.helpers.polling import wait_until

CHROMIUM_PATH = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
TIMEOUT_SECONDS = 90
EXTERNAL_URL_PATTERN = re.compile(r"^https?://(?!127\.0\.0\.1:)")
ERROR_SELECTOR = "[data-testid=stException], [data-testid=stAlert]"
IS_RENDERED_SCRIPT = f"""text => {{
    const selectAll = selector => [...document.querySelectorAll(selector)];
    const isRendered = chart => chart.querySelector('.marks');
    return selectAll('{ERROR_SELECTOR}').length || (
        selectAll('[data-test-script-state=notRunning]').length
        && !selectAll('[data-stale=true], [data-testid=stSkeleton]').length
        && selectAll('.stHtml').some(block => block.textContent.includes(text))
        && selectAll('[data-testid=stVegaLiteChart]').every(isRendered));
}}"""

# With CI set, Chromium is expected: `open_browser_page` fails without it.
needs_chromium = pytest.mark.skipif(
    not CHROMIUM_PATH and not os.environ.get("CI"), reason="chromium is not on PATH"
)


@contextmanager
def run_report_server(home):
    """Run `carryout report` on the workspace `home`, and yield its URL."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    server = start_command(
        "carryout", "report", "--port", port, home=home, stdout=subprocess.DEVNULL
    )

    def is_listening():
        assert server.poll() is None, f"`carryout report` exited with code {server.returncode}."
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(is_listening, TIMEOUT_SECONDS)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


@contextmanager
def open_browser_page(**options):
    """Yield a page, and a list that collects its script errors and blocked external requests."""
    assert CHROMIUM_PATH, "Neither chromium nor chromium-browser is on PATH. Install Chromium."
    errors = []

    def block_request(route):
        errors.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=CHROMIUM_FLAGS)
        context = browser.new_context(viewport={"width": 1440, "height": 900}, **options)
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.route(EXTERNAL_URL_PATTERN, block_request)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page, errors
        browser.close()


def wait_for_text(page, text):
    """Wait until `text` and every chart are rendered. Fail if the page shows an exception."""
    page.wait_for_function(IS_RENDERED_SCRIPT, arg=text, polling=50)
    assert page.locator(ERROR_SELECTOR).all_inner_texts() == []


def load_url(page, url, expected_text):
    page.goto(url)
    wait_for_text(page, expected_text)


def wait_for_query(page, **expected):
    """Wait until the URL's query parameters equal `expected`."""
    script = """expected => JSON.stringify([...new URLSearchParams(location.search)].sort())
        === JSON.stringify(Object.entries(expected).sort())"""
    page.wait_for_function(script, arg=expected, polling=50)


def download_file(page, button):
    """Click `button`, and return the name and the path of the downloaded file."""
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, Path(download.value.path())


def open_page(page, title):
    page.get_by_test_id("stHeader").get_by_role("link", name=title).click()


def open_tab(page, name):
    page.get_by_test_id("stButtonGroup").get_by_text(name, exact=True).click()


def select_option(page, label, option):
    page.get_by_test_id("stSelectbox").filter(has_text=label).get_by_role("combobox").click()
    page.get_by_role("option", name=option).click()


def enter_date(page, digits):
    page.get_by_test_id("stDateInput").get_by_role("spinbutton").first.click()
    page.keyboard.type(digits)
    page.keyboard.press("Enter")


def enter_number(page, label, number, index=0):
    number_input = page.get_by_role("spinbutton", name=label).nth(index)
    number_input.fill(str(number))
    number_input.press("Enter")
