"""Fetching tickers and contracts through the real yfinance, with mocked HTTP responses."""

import random
from datetime import UTC, date, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
import yfinance
from curl_cffi import requests as curl_requests

from carryout_ingest.download import yahoo
from tests.helpers.downloads import (
    list_statuses,
    make_chart,
    make_chart_error,
    parse_local_time,
    query_quotes,
)

RATE_LIMIT = 429, "Too Many Requests"
CORN_CHART = make_chart({"2021-03-08": 450, "2021-03-09": 452})
# Whether the ticker's time zone is cached decides which of yfinance's requests fails.
OUTAGES = [
    (RATE_LIMIT, "rate-limited"),
    (make_chart_error(500, "Internal Server Error"), "HTTP 500"),
    ((503, "<html>Service unavailable</html>"), "HTTP 503"),
    ((401, '{"finance": {"error": {"code": "Unauthorized"}}}'), "HTTP 401"),
    (make_chart_error(403, "Forbidden"), "HTTP 403"),
    ((200, "<html>Will be right back</html>"), "failed"),
    (curl_requests.exceptions.Timeout("Operation timed out"), "timed out"),
]


def query_closes(workspace):
    return {quote_date: value for _, quote_date, value in query_quotes(workspace)}


def test_fetch_yahoo_restates_adjusted_closes(run_fetch, workspace, mock_yahoo):
    for close, name in [(20, "yahoo/ACME"), (18, "yahoo")]:
        mock_yahoo.charts["ACME"] = make_chart({"2021-03-09 09:30": close}, "EQUITY")
        run_fetch(name)
    assert query_quotes(workspace) == [("yahoo/ACME", "2021-03-09", 9)]


def test_fetch_yahoo_reports_unknown_ticker_and_continues(run_fetch):
    unknown_result, known_result = run_fetch("yahoo/NONE", "yahoo/ZCZ21.CBT")
    assert (unknown_result.status, known_result.status) == ("rejected", "ingested")
    assert "no prices for NONE" in unknown_result.reason


def test_fetch_yahoo_reports_missing_library(run_fetch, monkeypatch):
    monkeypatch.setattr(yahoo, "find_spec", lambda name: None)
    [result] = run_fetch("futures")
    assert "Install carryout with its `yahoo` extra" in result.reason


@pytest.mark.parametrize("is_time_zone_cached", [False, True])
@pytest.mark.parametrize(("reply", "cause"), OUTAGES)
def test_fetch_futures_fails_and_stops_at_outage(
    run_fetch, mock_yahoo, reply, cause, is_time_zone_cached
):
    if is_time_zone_cached:
        yfinance.cache.get_tz_cache().store("ZCK21.CBT", "America/New_York")
    mock_yahoo.charts = {"ZCH21.CBT": CORN_CHART}
    mock_yahoo.default_chart = reply
    results = run_fetch("futures", "yahoo/ACME")
    assert list_statuses(results) == ["ingested", "rejected", "rejected"]
    assert cause in results[1].reason
    assert set(mock_yahoo.requested_tickers) == {"ZCH21.CBT", "ZCK21.CBT"}


@pytest.mark.parametrize(
    ("reply", "expected_request_count"),
    [((503, ""), 3), (curl_requests.exceptions.ConnectionError("Reset"), 3), (RATE_LIMIT, 2)],
)
def test_fetch_yahoo_retries_outage_but_not_rate_limit(
    run_fetch, mock_yahoo, reply, expected_request_count
):
    """yfinance itself repeats a rate-limited request once, with another cookie."""
    mock_yahoo.default_chart = reply
    run_fetch("yahoo/ACME")
    assert len(mock_yahoo.requested_tickers) == expected_request_count


def test_fetch_futures_ignores_unauthorized_lookup_of_unlisted_contract(run_fetch, mock_yahoo):
    mock_yahoo.quote = 401, '{"finance": {"error": {"code": "Unauthorized"}}}'
    assert list_statuses(run_fetch("futures")) == ["ingested"]


@pytest.mark.parametrize(
    "reply",
    [
        make_chart_error(404, "No data found"),
        make_chart_error(400, "Data doesn't exist"),
        make_chart({"2021-03-09": None}),
    ],
)
def test_fetch_futures_fails_if_unexpired_contract_loses_its_prices(run_fetch, mock_yahoo, reply):
    mock_yahoo.charts["ZCH21.CBT"] = CORN_CHART
    run_fetch("futures")
    mock_yahoo.charts["ZCH21.CBT"] = reply
    results = run_fetch("futures", now=parse_local_time("2021-03-12 10:00"))
    assert list_statuses(results) == ["rejected", "replaced"]
    assert "It had prices up to 2021-03-09, and expires on 2021-03-12." in results[0].reason


def test_fetch_futures_accepts_delisting_after_expiry(run_fetch, mock_yahoo):
    mock_yahoo.charts["ZCH21.CBT"] = CORN_CHART
    run_fetch("futures")
    del mock_yahoo.charts["ZCH21.CBT"]
    results = run_fetch("futures", now=parse_local_time("2021-03-13 10:00"))
    assert list_statuses(results) == ["replaced"]


def test_fetch_futures_fails_if_no_contract_has_prices(run_fetch, mock_yahoo):
    mock_yahoo.charts.clear()
    [result] = run_fetch("futures")
    assert result.status == "rejected"
    assert "any corn contract from ZCH21.CBT to ZCZ22.CBT" in result.reason


@pytest.mark.parametrize(
    ("reply", "expected_status"),
    [(make_chart({"2021-03-10 09:50": 450}), "skipped"), ((200, '{"chart": {}}'), "rejected")],
)
def test_fetch_futures_continues_after_contract_without_final_bar(
    run_fetch, workspace, mock_yahoo, reply, expected_status
):
    mock_yahoo.charts["ZCK21.CBT"] = reply
    assert list_statuses(run_fetch("futures")) == [expected_status, "ingested"]
    assert query_quotes(workspace) == [("corn Z2021", "2021-03-09", 480.25)]


@pytest.mark.parametrize(
    ("ticker", "last_trade_time", "fetch_time", "is_final"),
    [
        ("ZCZ21.CBT", "2021-03-10 14:19", "2021-03-10 14:49", False),
        ("ZCZ21.CBT", "2021-03-10 14:19", "2021-03-10 14:50", True),
        ("ZCZ21.CBT", "2021-03-10 14:19", "2021-03-10 19:59", True),
        ("ZCZ21.CBT", "2021-03-10 14:19", "2021-03-10 20:00", False),
        ("ZCZ21.CBT", "2021-07-07 14:19", "2021-07-07 19:59", True),
        ("ZCZ21.CBT", "2021-07-07 21:30", "2021-07-07 21:45", False),
        # The fetch starts before the reopening, and reaches this ticker after it.
        ("ZCZ21.CBT", "2021-03-10 20:01", "2021-03-10 19:55", False),
        # An illiquid contract has not traded since the evening.
        ("ZCZ21.CBT", "2021-03-10 21:30", "2021-03-11 08:00", False),
        ("ZCZ21.CBT", "2021-03-10 14:19", "2021-03-11 08:00", True),
        # A Friday, a Sunday, and Presidents' Day.
        ("ZCZ21.CBT", "2021-03-12 14:19", "2021-03-12 21:30", True),
        ("ZCZ21.CBT", "2021-03-07 21:30", "2021-03-07 21:45", False),
        ("ZCZ21.CBT", "2021-02-15 21:30", "2021-02-15 21:45", False),
        ("ZC=F", "2021-03-10 14:19", "2021-03-10 19:00", True),
        ("CL=F", "2021-03-10 15:00", "2021-03-10 15:10", False),
        ("CL=F", "2021-03-10 16:59", "2021-03-10 17:45", True),
        ("CL=F", "2021-03-10 18:30", "2021-03-10 19:00", False),
    ],
)
def test_fetch_keeps_futures_bar_only_between_close_and_reopening(
    run_fetch, workspace, mock_yahoo, ticker, last_trade_time, fetch_time, is_final
):
    """The times are New York's, one hour ahead of the exchange's."""
    bar_date = last_trade_time[:10]
    closes = {"2021-02-12": 450, bar_date: 452, last_trade_time: 460}
    mock_yahoo.charts[ticker] = make_chart(closes)
    run_fetch(f"yahoo/{ticker}", now=parse_local_time(fetch_time))
    assert list(query_closes(workspace)) == ["2021-02-12", *([bar_date] if is_final else [])]


def test_fetch_drops_past_futures_bars_of_weekends_and_holidays(run_fetch, workspace, mock_yahoo):
    closes = {f"2021-02-{day}": 440 + day for day in range(12, 17)}
    mock_yahoo.charts["ZCZ21.CBT"] = make_chart(closes)
    run_fetch("yahoo/ZCZ21.CBT")
    assert query_closes(workspace) == {"2021-02-12": 452, "2021-02-16": 456}


def test_evening_fetch_keeps_close_of_afternoon_fetch(run_fetch, workspace, mock_yahoo):
    closes = {"2021-03-05": 448, "2021-03-08": 449, "2021-03-09": 450, "2021-03-10": 452}
    mock_yahoo.charts["ZCZ21.CBT"] = make_chart(closes)
    run_fetch("yahoo/ZCZ21.CBT", now=parse_local_time("2021-03-10 16:00"))
    mock_yahoo.charts["ZCZ21.CBT"] = make_chart(closes | {"2021-03-10 21:30": 460})
    results = run_fetch("yahoo/ZCZ21.CBT", now=parse_local_time("2021-03-10 21:45"))
    assert list_statuses(results) == ["unchanged"]
    assert query_closes(workspace) == closes


@pytest.mark.parametrize(
    ("zone_name", "close_time", "fetch_time", "is_final"),
    [
        ("America/New_York", time(16), "2021-03-10 16:00", False),
        ("America/New_York", time(16), "2021-03-10 16:30", True),
        ("America/New_York", time(16), "2021-03-10 22:00", True),
        ("Asia/Kolkata", time(15, 30), "2021-03-10 15:59", False),
        ("Asia/Kolkata", time(15, 30), "2021-03-10 16:00", True),
        ("UTC", time(23, 59), "2021-03-10 22:00", False),
        ("UTC", time(23, 59), "2021-03-11 00:30", True),
    ],
)
def test_fetch_keeps_stock_bar_from_half_hour_after_local_close(
    run_fetch, workspace, mock_yahoo, zone_name, close_time, fetch_time, is_final
):
    time_zone = ZoneInfo(zone_name)
    closes = {"2021-03-09 09:30": 20, "2021-03-10 09:30": 22}
    mock_yahoo.charts["ACME"] = make_chart(closes, "EQUITY", time_zone, close_time)
    run_fetch("yahoo/ACME", now=parse_local_time(fetch_time, time_zone).astimezone(UTC))
    assert ("2021-03-10" in query_closes(workspace)) == is_final


def test_fetch_recovers_decimal_prices_from_single_precision(run_fetch, workspace, mock_yahoo):
    generator = random.Random(0)
    tuesdays = [str(date(2020, 1, 7) + timedelta(weeks=index)) for index in range(50)]
    closes = {day: generator.randrange(2_000, 9_000) / 100 for day in tuesdays}
    single_closes = {day: float(np.float32(close)) for day, close in closes.items()}
    mock_yahoo.charts["ZLZ21.CBT"] = make_chart(single_closes)
    run_fetch("yahoo/ZLZ21.CBT")
    assert query_closes(workspace) == closes


def test_fetch_does_not_round_double_precision_price(run_fetch, workspace, mock_yahoo):
    mock_yahoo.charts["ACME"] = make_chart({"2021-03-09 09:30": 1_424_691.34}, "EQUITY")
    run_fetch("yahoo/ACME")
    assert query_closes(workspace) == {"2021-03-09": 712_345.67}
