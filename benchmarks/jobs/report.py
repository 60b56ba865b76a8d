"""Time from a click in Chromium until every chart is rendered, for corn and the 500-stock panel."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import corn
from benchmarks.harness import MAX_REPEAT_COUNT, Case
from tests.helpers.browser import (
    CHROMIUM_PATH,
    enter_number,
    open_browser_page,
    open_page,
    open_tab,
    run_report_server,
    wait_for_text,
)
from tests.helpers.commands import REFERENCE_DATA, run_command
from tests.helpers.report_pages import build_page_blocks, get_metrics

# The click function, its target, and text from the last figure that the click renders.
Step = tuple[Callable[[Page, str], None], str, str]
CORN_STEPS: list[Step] = [
    (open_page, "Spread", "Report-day moves"),
    (open_page, "Roll and risk", "The record of these ranges"),
    (open_page, "Drivers", "Importance by variance"),
    (open_page, "What if", "The inputs"),
    (open_page, "Data", "table in the last report"),
    (open_page, "Board", "Spreads without a band"),
]
# This workspace's board has no chart, so the first step also loads the chart library.
PANEL_STEPS: list[Step] = [
    (open_page, "Behaviour clusters", "Scaled prices of cluster 4"),
    (open_page, "Growth clusters", "HRP: clusters"),
    (open_tab, "Members", "HRP: members"),
    (open_tab, "Dendrograms", "HRP: dendrogram"),
    (open_tab, "Distance maps", "HRP: distances serialised"),
    (open_page, "Behaviour clusters", "Scaled prices of cluster 4"),
]
PANEL_STUDIES = """
studies:
  behaviour: {kind: features, series: ["*"], k: 4}
  growth: {kind: amplitude, series: ["*"], linkage: ward, k: 4}
"""


def iter_cases() -> Iterator[Case]:
    if not (REFERENCE_DATA.is_dir() and CHROMIUM_PATH):
        return
    with _open_windows(corn.get_built_home()) as windows:
        for step in CORN_STEPS:
            yield from _iter_click_cases("corn", windows, step)
        yield _make_what_if_case(windows[0])
    with _build_panel_workspace() as home, _open_windows(home) as windows:
        for step in PANEL_STEPS:
            yield from _iter_click_cases("500 stocks", windows, step)


@contextmanager
def _build_panel_workspace() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as directory:
        home = Path(directory)
        (home / "studies.yml").write_text(PANEL_STUDIES)
        run_command("carryout", "ingest", REFERENCE_DATA / "panels", home=home)
        run_command("carryout", "build", home=home)
        yield home


@contextmanager
def _open_windows(home: Path) -> Iterator[list[Page]]:
    """Open one window per repeat, since a navigation cannot be repeated in the same window."""
    with run_report_server(home) as url, open_browser_page(base_url=url) as (first, _):
        windows = [first, *(first.context.new_page() for _ in range(MAX_REPEAT_COUNT - 1))]
        for window in windows:
            window.goto("/?market=corn")
            wait_for_text(window, "Where do the spreads stand?")
        yield windows


def _iter_click_cases(name: str, windows: list[Page], step: Step) -> Iterator[Case]:
    click, target, expected_text = step
    pending_windows = list(windows)

    def navigate_window() -> None:
        window = pending_windows.pop()
        window.bring_to_front()
        click(window, target)
        wait_for_text(window, expected_text)

    yield Case(f"{name}, to {target}", navigate_window)
    while pending_windows:
        navigate_window()


def _make_what_if_case(window: Page) -> Case:
    choices = {"market": "corn", "spread": corn.SPREAD, "tab": "Scenario"}
    expected_shifts = {}
    for stock_change in range(-200, -200 * (MAX_REPEAT_COUNT + 1), -200):
        blocks = build_page_blocks(corn.get_built_home(), "what-if", stocks=stock_change, **choices)
        expected_shifts[stock_change] = get_metrics(blocks)["Shift in level"].value
    window.goto(f"/what-if?market=corn&spread={corn.SPREAD}")
    wait_for_text(window, "The inputs")

    def score_scenario() -> None:
        stock_change, expected_shift = expected_shifts.popitem()
        enter_number(window, "Change in stocks", stock_change)
        wait_for_text(window, expected_shift)

    return Case(f"corn {corn.SPREAD}, a what-if", score_scenario)
