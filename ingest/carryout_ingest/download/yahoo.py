"""Yahoo tickers and live futures contracts, through the optional library yfinance."""

from collections.abc import Iterator
from datetime import date, datetime
from importlib.util import find_spec
from urllib.parse import quote

from carryout_ingest.download.http import DownloadError, HostUnavailableError, NotFoundError
from carryout_ingest.download.ingest import ingest_download
from carryout_ingest.download.yahoo_bars import FUTURES_TIME_ZONE, format_bars, select_final_bars
from carryout_ingest.options import ReadOptions
from carryout_ingest.pipeline import IngestResult, refresh_parse_cache
from carryout_ingest.storage.inputs import InputFile
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.calendars import compute_contract_dates
from carryout_workspace.settings.markets import MONTH_CODES, Commodity, Exchange
from carryout_workspace.settings.studies import Settings
from carryout_workspace.workspace import Workspace

# Existing ledgers have this prefix, and a download supersedes only a file with the same origin.
ORIGIN_PREFIX = "yahoo:"
LIVE_CONTRACT_HORIZON_MONTHS = 24


def has_yfinance() -> bool:
    """Return True if yfinance is installed."""
    return find_spec("yfinance") is not None


def fetch_ticker(
    workspace: Workspace, settings: Settings, ticker: str, now: datetime
) -> Iterator[IngestResult]:
    """Download and ingest the daily bars of `ticker` that are final at `now`.

    The whole history is requested, because a dividend or a split restates every adjusted close.
    """
    if not has_yfinance():
        raise HostUnavailableError(
            "yfinance is not installed. Install carryout with its `yahoo` extra."
        )
    from carryout_ingest.download.yahoo_client import download_history

    origin = ORIGIN_PREFIX + ticker
    history = download_history(settings.fetch, ticker)
    bars = select_final_bars(history, settings, now)
    if bars.empty:
        yield IngestResult(origin, "skipped", reason=f"Yahoo has no final bar for {ticker} yet.")
        return
    pending_dates = history.bars.index[history.bars.index > bars.index[-1]].date
    if _get_last_ingested_date(workspace, ticker) in set(pending_dates):
        # This download would supersede a close that was ingested before the evening reopening.
        yield IngestResult(origin, "unchanged")
        return
    name = f"{quote(ticker, safe='=^&')}.csv"
    options = ReadOptions(group="yahoo", name=ticker)
    yield from ingest_download(workspace, InputFile(name, origin, format_bars(bars), options))


def fetch_live_contracts(
    workspace: Workspace, settings: Settings, now: datetime
) -> Iterator[IngestResult]:
    """Fetch the live contracts of every commodity that has a spreads study."""
    studied_names = {
        study.commodity for study in settings.studies.values() if study.kind == "spreads"
    }
    for name, commodity in settings.commodities.items():
        if name in studied_names:
            yield from _fetch_commodity(workspace, settings, commodity, now)


def _fetch_commodity(
    workspace: Workspace, settings: Settings, commodity: Commodity, now: datetime
) -> Iterator[IngestResult]:
    """Fetch each contract, until the host is unavailable.

    A distant contract can have no prices yet, and an expired one is delisted. Any other contract
    without prices is a failure, as is a commodity that has none.
    """
    exchange = settings.exchanges[commodity.exchange]
    if not exchange.yahoo_suffix:
        reason = (
            f"Exchange {commodity.exchange} of {commodity.label} has no `yahoo_suffix` in "
            "studies.yml, so its contracts have no Yahoo tickers."
        )
        yield IngestResult("futures", "skipped", reason=reason)
        return
    today = now.astimezone(FUTURES_TIME_ZONE).date()
    expiry_dates = _list_live_contracts(commodity, exchange, today)
    unlisted_tickers = []
    for ticker, expiry_date in expiry_dates.items():
        try:
            yield from fetch_ticker(workspace, settings, ticker, now)
        except HostUnavailableError:
            raise
        except NotFoundError as error:
            if today <= expiry_date and (last_date := _get_last_ingested_date(workspace, ticker)):
                reason = f"{error} It had prices up to {last_date}, and expires on {expiry_date}."
                yield IngestResult(ORIGIN_PREFIX + ticker, "rejected", reason=reason)
            else:
                unlisted_tickers.append(ticker)
        except DownloadError as error:
            yield IngestResult(ORIGIN_PREFIX + ticker, "rejected", reason=str(error))
    if len(unlisted_tickers) == len(expiry_dates):
        reason = (
            f"Yahoo has no prices for any {commodity.label} contract from {unlisted_tickers[0]} "
            f"to {unlisted_tickers[-1]}."
        )
        yield IngestResult("futures", "rejected", reason=reason)


def _list_live_contracts(commodity: Commodity, exchange: Exchange, today: date) -> dict[str, date]:
    """Map the ticker of each delivery month within the horizon to its last trade date."""
    months_since_epoch = 12 * today.year + today.month - 1
    expiry_dates = {}
    for offset in range(LIVE_CONTRACT_HORIZON_MONTHS):
        year, month_index = divmod(months_since_epoch + offset, 12)
        month_code = MONTH_CODES[month_index]
        if month_code in commodity.month_codes:
            ticker = f"{commodity.symbols[0]}{month_code}{year % 100:02}.{exchange.yahoo_suffix}"
            contract_dates = compute_contract_dates(commodity, exchange, month_code, year)
            expiry_dates[ticker] = contract_dates.last_trade_date
    return expiry_dates


def _get_last_ingested_date(workspace: Workspace, ticker: str) -> date | None:
    """Return the last date in the earlier downloads of `ticker`, or None if there is none."""
    last_dates = [
        refresh_parse_cache(workspace, source_file).last_date
        for source_file in read_registry(workspace)
        if source_file.origin == ORIGIN_PREFIX + ticker
        if source_file.get_original_path(workspace).exists()
    ]
    return max(filter(None, last_dates), default=None)
