"""Requests through yfinance, which tell a missing ticker from a failure of the host.

yfinance is optional, so this module is imported only when a ticker is requested.
"""

from functools import cache
from http import HTTPStatus
from json import JSONDecodeError
from typing import Any

import yfinance
from curl_cffi.requests import Response, Session
from yfinance.exceptions import YFDataException, YFRateLimitError, YFTickerMissingError

from carryout_ingest.download.http import (
    DownloadError,
    HostUnavailableError,
    NotFoundError,
    add_retries,
)
from carryout_ingest.download.yahoo_bars import PriceHistory
from carryout_workspace.settings.studies import FetchSettings

CHART_PATH = "/finance/chart/"

# By default, yfinance logs an error and returns an empty frame.
yfinance.config.debug.hide_exceptions = False


class _ChartSession(Session[Response]):
    """A session that retries price requests, and records the status code of the latest one.

    yfinance ignores that code, and reports a 401, a 403 or a 5xx with a JSON body as a missing
    ticker.
    """

    def __init__(self, settings: FetchSettings) -> None:
        super().__init__(impersonate="chrome")  # As in yfinance's default session.
        self.settings = settings
        self.chart_status_code: int | None = None

    def get(self, url: str, **options: Any) -> Response:
        if CHART_PATH not in url:
            return super().get(url, **options)
        get_chart = add_retries(self._get_chart, self.settings, _is_transport_error)
        return get_chart(url, **options)

    def _get_chart(self, url: str, **options: Any) -> Response:
        response = super().get(url, **options)
        self.chart_status_code = response.status_code
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            response.raise_for_status()
        return response


def download_history(settings: FetchSettings, ticker: str) -> PriceHistory:
    """Download all daily bars of `ticker`, including one whose session is still open.

    Raises
    ------
    NotFoundError
        If Yahoo responds that it has no prices for `ticker`.
    HostUnavailableError
        If Yahoo is unreachable, is down, or rejects or rate-limits this client.
    """
    session = _get_session(settings)
    session.chart_status_code = None
    try:
        client = yfinance.Ticker(ticker, session=session)
        bars = client.history(
            period="max", auto_adjust=False, actions=False, timeout=settings.timeout_seconds
        )
        metadata = client.get_history_metadata()
    except Exception as error:  # yfinance propagates the exceptions of several libraries.
        raise _convert_error(error, ticker, session.chart_status_code) from None
    bars = bars.dropna(subset="Close")
    if bars.empty:
        raise NotFoundError(f"Yahoo has no prices for {ticker}.")
    trading_period = metadata.get("currentTradingPeriod", {}).get("regular")
    return PriceHistory(
        ticker=ticker,
        bars=bars,
        is_future=metadata["instrumentType"] == "FUTURE",
        last_trade_time=metadata.get("regularMarketTime"),
        session_times=(trading_period["start"], trading_period["end"]) if trading_period else None,
    )


@cache
def _get_session(settings: FetchSettings) -> _ChartSession:
    """Return one session for all tickers, because yfinance's crumb is tied to its cookie."""
    return _ChartSession(settings)


def _is_transport_error(error: BaseException) -> bool:
    return isinstance(error, OSError)  # The base class of curl_cffi's request exceptions.


def _convert_error(error: Exception, ticker: str, status_code: int | None) -> DownloadError:
    if isinstance(error, YFRateLimitError):
        return HostUnavailableError(f"Yahoo rate-limited the request for {ticker}. Retry later.")
    # Yahoo responds with 400 for a ticker that has no prices in the requested period.
    if status_code not in (None, HTTPStatus.OK, HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND):
        return HostUnavailableError(f"Yahoo returned HTTP {status_code} for {ticker}.")
    if status_code == HTTPStatus.NOT_FOUND or isinstance(error, YFTickerMissingError):
        return NotFoundError(f"Yahoo has no prices for {ticker}.")
    is_outage = _is_transport_error(error) or isinstance(error, YFDataException | JSONDecodeError)
    error_type = HostUnavailableError if is_outage else DownloadError
    return error_type(f"The request to Yahoo for {ticker} failed ({error!r}).")
