"""The sections of an export: which pages it includes, and with which choices."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import duckdb

from carryout_app.report.blocks import Block
from carryout_app.report.components.markets import select_market
from carryout_app.report.components.scenarios import SCENARIO_KEY_PATTERN
from carryout_app.report.context import PageContext
from carryout_app.report.pages import PAGES, make_error_message
from carryout_app.report.queries import NoDataError, describe_issues, run_query
from carryout_workspace.errors import UserError

# A page's URL path, its query parameters, and its tabs.
type PageRequest = tuple[str, dict[str, str], list[str]]

PANEL_PAGES = {
    "features": ("behaviour", ["Clusters", "Members", "Prices", "Components"]),
    "amplitude": ("growth", ["Clusters", "Members", "Dendrograms", "Distance maps"]),
}


class Section(NamedTuple):
    page: str
    subject: str
    blocks: list[Block]


class Export(NamedTuple):
    sections: list[Section]
    as_of: date
    is_synthetic: bool


def build_sections(
    connection: duckdb.DuckDBPyConnection, studies: Sequence[str], choices: Mapping[str, str]
) -> list[Section]:
    """Build the sections. With an `as_of` choice, omit the pages that cannot replay a date."""
    context = PageContext(connection, dict(choices))
    markets = run_query("markets", context)["name"].to_list()
    panels = dict(run_query("panels", context)["study", "kind"].rows())
    requests: list[PageRequest] = []
    for name in dict.fromkeys(studies) or [*markets, *panels]:
        if name in markets:
            requests.extend(_iter_market_requests(context, name))
        elif name in panels:
            path, tabs = PANEL_PAGES[panels[name]]
            requests.append((path, {"study": name}, [*tabs, "Through time"]))
        else:
            text = f"--study {name} has no results. Use one of: {', '.join([*markets, *panels])}."
            raise UserError("\n".join([text, *describe_issues(context, study=name)]))
    if len(run_query("source_files", context)):
        tabs = ["Coverage", "Issues"] if studies else ["Balance sheets", "Coverage", "Issues"]
        filters = [{"study": name} for name in studies if not name.endswith(" (no study)")]
        requests.extend(("data", item, tabs) for item in (filters if studies else [{}]))
    is_replay = "as_of" in choices
    return [
        _build_section(context, path, page_choices, tabs)
        for path, page_choices, tabs in requests
        if PAGES[path].supports_as_of or not is_replay
    ]


def _iter_market_requests(context: PageContext, name: str) -> Iterator[PageRequest]:
    choices = {"market": name, "as_of": context.choices.get("as_of", "")}
    try:
        market = select_market(PageContext(context.connection, choices))
    except NoDataError:
        return
    yield "board", choices, [""]
    keys = run_query("board_quotes", market).drop_nulls("p50")["spread", "_contract_year"].rows()
    spreads = [choices | {"spread": spread, "year": str(year)} for spread, year in keys]
    scenario = {
        key: value for key, value in context.choices.items() if SCENARIO_KEY_PATTERN.fullmatch(key)
    }
    if scenario and context.choices.get("market") == name:
        contract = {key: context.choices.get(key, "") for key in ("spread", "year")}
        yield "what-if", choices | contract | scenario, ["Scenario", "All spreads"]
    for spread in spreads:
        explanation = [] if market.is_price_only else ["Why this number"]
        yield "spread", spread, ["Market", *explanation, "Scorecard"]
    yield from (("roll", spread, [""]) for spread in spreads)
    for spread in [] if market.is_price_only else spreads:
        yield "what-if", spread, ["US stocks ladder"]
    for code in run_query("spreads", market).filter("has_drivers")["spread"]:
        yield "drivers", choices | {"spread": code}, ["Importance", "Fingerprint"]


def _build_section(
    context: PageContext, path: str, choices: dict[str, str], tabs: list[str]
) -> Section:
    """Build `tabs` of a page. The blocks above its tab bar are included once."""
    blocks: list[Block] = []
    for tab in tabs:
        tab_context = PageContext(context.connection, choices | {"tab": tab}, context.cache)
        try:
            tab_blocks = list(PAGES[path].build(tab_context))
        except UserError as error:
            tab_blocks = [make_error_message(error)]
        blocks += [block for block in tab_blocks if isinstance(block, list) or block not in blocks]
    subject = " ".join(filter(None, map(choices.get, ["market", "study", "spread"])))
    return Section(PAGES[path].title, subject + ", scenario" * ("Scenario" in tabs), blocks)
