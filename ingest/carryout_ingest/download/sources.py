"""Selecting the sources of `carryout fetch`, and reporting their failures."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from carryout_ingest.download import cftc, databento, fred, wasde, worldbank, yahoo
from carryout_ingest.download.http import HostUnavailableError
from carryout_ingest.download.ingest import ingest_download
from carryout_ingest.download.required_series import list_required_series
from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_ingest.pipeline import IngestResult
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.errors import UserError
from carryout_workspace.settings.studies import Settings
from carryout_workspace.workspace import Workspace

DATASET_SOURCES = ("wasde", "worldbank", "futures")
SERIES_PUBLISHERS = ("fred", "yahoo")
MANUAL_DOWNLOAD_LOCATIONS = {
    "wasde": "https://esmis.nal.usda.gov/publication/world-agricultural-supply-and-demand-estimates",
    "worldbank": "https://www.worldbank.org/en/research/commodity-markets",
    "futures": "your data vendor",
    "cftc": "https://www.cftc.gov/MarketReports/CommitmentsofTraders",
    "fred": "https://fred.stlouisfed.org",
    "yahoo": "https://finance.yahoo.com",
}


def fetch_sources(
    workspace: Workspace,
    settings: Settings,
    names: list[str],
    now: datetime,
    purchase_options: databento.PurchaseOptions = databento.NO_PURCHASES,
) -> Iterator[IngestResult]:
    """Download and ingest sources, yielding each file's result as soon as it is committed.

    If `names` is empty, every source that the workspace uses is fetched. A source that fails
    yields a rejected result. If its host is unavailable, so do that host's remaining sources,
    without a request. Databento is fetched only if it is named, and last.
    """
    paid_commodities = databento.resolve_commodities(settings, names)
    free_names = [name for name in names if not databento.is_source_name(name)]
    if free_names or not names:
        yield from _fetch_free_sources(workspace, settings, free_names, now)
    if paid_commodities:
        try:
            yield from databento.fetch_contracts(
                workspace, settings, paid_commodities, purchase_options
            )
        except UserError as error:
            yield IngestResult("databento", "rejected", reason=str(error))


def _fetch_free_sources(
    workspace: Workspace, settings: Settings, names: list[str], now: datetime
) -> Iterator[IngestResult]:
    errors_by_host: dict[str, HostUnavailableError] = {}
    for name in _resolve_source_names(workspace, settings, names):
        host = "yahoo" if name == "futures" else name.partition("/")[0]
        if host in errors_by_host:
            reason = f"Not requested, because of an earlier failure. {errors_by_host[host]}"
            yield _add_hint(name, IngestResult(name, "rejected", reason=reason))
            continue
        try:
            for result in _fetch_source(workspace, settings, name, now):
                yield _add_hint(name, result) if result.status == "rejected" else result
        except UserError as error:
            if isinstance(error, HostUnavailableError):
                errors_by_host[host] = error
            yield _add_hint(name, IngestResult(name, "rejected", reason=str(error)))


def _add_hint(source_name: str, result: IngestResult) -> IngestResult:
    location = MANUAL_DOWNLOAD_LOCATIONS[source_name.partition("/")[0]]
    hint = f"Download the data manually from {location}, and run `carryout ingest` on it."
    return replace(result, reason=f"{result.reason} {hint}")


def _resolve_source_names(workspace: Workspace, settings: Settings, names: list[str]) -> list[str]:
    """Validate and deduplicate `names`, expanding a publisher to the series that are in use."""
    if not names:
        names = ["wasde", "worldbank", *SERIES_PUBLISHERS]
        if yahoo.has_yfinance():
            names.append("futures")
        names += [f"cftc/{market}" for market in cftc.list_used_markets(workspace, settings)]
    resolved_names = []
    for name in names:
        publisher, _, symbol = name.partition("/")
        if name in DATASET_SOURCES:
            resolved_names.append(name)
        elif publisher == "cftc":
            markets = cftc.resolve_markets(workspace, settings, name)
            resolved_names += [f"cftc/{market}" for market in markets]
        elif publisher in SERIES_PUBLISHERS:
            symbols = [symbol] if symbol else _list_used_symbols(workspace, settings, publisher)
            resolved_names += [f"{publisher}/{symbol}" for symbol in symbols]
        else:
            valid_names = ", ".join(
                [
                    *DATASET_SOURCES,
                    "cftc",
                    "cftc/COMMODITY",
                    "fred",
                    "fred/ID",
                    "yahoo",
                    "yahoo/TICKER",
                    "databento",
                    "databento/COMMODITY",
                ]
            )
            raise UserError(f"There is no source {name!r}. The sources are {valid_names}.")
    return list(dict.fromkeys(resolved_names))


def _list_used_symbols(workspace: Workspace, settings: Settings, publisher: str) -> list[str]:
    """List the series of `publisher` that the settings require, and those already fetched."""
    required_symbols = [
        name.removeprefix(f"{publisher}/")
        for name in list_required_series(settings)
        if name.startswith(f"{publisher}/")
    ]
    is_yahoo = publisher == "yahoo"
    prefixes = [yahoo.ORIGIN_PREFIX] if is_yahoo else fred.list_origin_prefixes(settings.fetch)
    fetched_symbols = [
        source_file.origin.removeprefix(prefix)
        for source_file in read_registry(workspace)
        for prefix in prefixes
        if source_file.origin.startswith(prefix)
    ]
    parser = ContractSymbolParser(settings)
    fetched_series = [symbol for symbol in fetched_symbols if not parser.parse_symbol(symbol)]
    return sorted(filter(None, {*required_symbols, *fetched_series}))


def _fetch_source(
    workspace: Workspace, settings: Settings, name: str, now: datetime
) -> Iterator[IngestResult]:
    publisher, _, symbol = name.partition("/")
    match publisher:
        case "wasde":
            yield from wasde.fetch_reports(workspace, settings.fetch, now.date())
        case "worldbank":
            yield from ingest_download(workspace, worldbank.download_pink_sheet(settings.fetch))
        case "futures":
            yield from yahoo.fetch_live_contracts(workspace, settings, now)
        case "cftc":
            yield from cftc.fetch_market(workspace, settings, symbol)
        case "fred":
            yield from ingest_download(workspace, fred.download_series(settings.fetch, symbol))
        case "yahoo":
            yield from yahoo.fetch_ticker(workspace, settings, symbol, now)
