"""Selecting the daily bars from Yahoo that are final, and formatting them as CSV."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import numpy as np

from carryout_ingest.parsing.symbols import ContractSymbolParser
from carryout_workspace.calendars import list_business_days
from carryout_workspace.settings.markets import Commodity, Markets

if TYPE_CHECKING:
    import pandas as pd

# Yahoo's quotes are delayed by up to 20 minutes, and a closing auction takes several more.
CLOSE_DELAY = timedelta(minutes=30)
FUTURES_TIME_ZONE = ZoneInfo("America/Chicago")
# The close and the evening reopening of the built-in commodities, by exchange.
SESSION_BREAKS = {"cbot": (time(13, 20), time(19))}
# CME Globex's daily break, during which the other US futures are also closed.
DEFAULT_SESSION_BREAK = (time(16), time(17))
DEFAULT_EXCHANGE = "cbot"
PRICE_COLUMNS = ["Open", "High", "Low", "Close", "Adj Close"]
_FRIDAY = 4


@dataclass(frozen=True)
class PriceHistory:
    """A ticker's daily bars, indexed by midnight in Yahoo's time zone for its exchange.

    `session_times` is the start and end of the current regular session, in that time zone.
    """

    ticker: str
    bars: pd.DataFrame
    is_future: bool
    last_trade_time: datetime | None
    session_times: tuple[datetime, datetime] | None


def select_final_bars(history: PriceHistory, markets: Markets, now: datetime) -> pd.DataFrame:
    """Return the bars whose session has closed by `now`, and that have no later session's trade."""
    if history.is_future:
        return history.bars[_flag_final_futures_bars(history, markets, now)]
    local_dates = history.bars.index.tz_localize(None)
    local_now = now.astimezone(history.bars.index.tz).replace(tzinfo=None)
    return history.bars[local_dates + _get_close_offset(history) + CLOSE_DELAY <= local_now]


def format_bars(bars: pd.DataFrame) -> bytes:
    """Return `bars` as CSV, with 45.13 for a single-precision price such as 45.130001068."""
    prices = bars[PRICE_COLUMNS].to_numpy()
    single_prices = prices.astype(np.float32)
    # A float32 is printed as the shortest decimal that converts back to it.
    decimal_prices = single_prices.astype(str).astype(np.float64)
    is_single_precision = np.isclose(prices, single_prices, rtol=1e-9, atol=0)
    rounded_bars = bars.tz_localize(None)
    rounded_bars[PRICE_COLUMNS] = np.where(is_single_precision, decimal_prices, prices)
    return rounded_bars.to_csv(lineterminator="\n").encode()


def _get_close_offset(history: PriceHistory) -> timedelta:
    """Return the local time of the close as an offset from midnight, or 24 hours if unknown."""
    if not history.session_times:
        return timedelta(days=1)
    start_time, end_time = history.session_times
    return end_time.replace(tzinfo=None) - datetime.combine(start_time.date(), time.min)


def _flag_final_futures_bars(history: PriceHistory, markets: Markets, now: datetime) -> list[bool]:
    """Flag the bars of business days that have closed, unless the next session has changed them.

    Yahoo dates a trade by the calendar, so an evening trade replaces that day's close, or makes a
    bar on a Sunday or a holiday. In an illiquid contract, that bar lasts until the next trade.
    """
    commodity = _find_commodity(history.ticker, markets)
    exchange_name = commodity.exchange if commodity else None
    close_time, reopening_time = SESSION_BREAKS.get(exchange_name or "", DEFAULT_SESSION_BREAK)
    exchange = markets.exchanges[exchange_name or DEFAULT_EXCHANGE]
    dates: list[date] = list(history.bars.index.date)
    final_dates = {
        day
        for day in list_business_days(exchange, min(dates), max(dates))
        if datetime.combine(day, close_time, FUTURES_TIME_ZONE) + CLOSE_DELAY <= now
    }
    final_dates.discard(_get_evening_date(now, reopening_time))
    last_trade_time = history.last_trade_time
    if last_trade_time and _get_evening_date(last_trade_time, reopening_time) == dates[-1]:
        final_dates.discard(dates[-1])
    return [day in final_dates for day in dates]


def _get_evening_date(instant: datetime, reopening_time: time) -> date | None:
    """Return the exchange's calendar date if `instant` is in an evening session, else None."""
    local_time = instant.astimezone(FUTURES_TIME_ZONE)
    is_evening_session = local_time.time() >= reopening_time and local_time.weekday() != _FRIDAY
    return local_time.date() if is_evening_session else None


def _find_commodity(ticker: str, markets: Markets) -> Commodity | None:
    """Return the commodity of a contract such as ZCZ24.CBT, or of a front month such as ZC=F."""
    commodities = markets.commodities
    if contract := ContractSymbolParser(markets).parse_symbol(ticker):
        return commodities[contract.commodity]
    root_symbol = ticker.upper().removesuffix("=F")
    return next((entry for entry in commodities.values() if entry.symbols[0] == root_symbol), None)
