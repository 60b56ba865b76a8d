"""Synthetic responses of the publishers, and queries of what `carryout fetch` ingested."""

import json
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import duckdb
from werkzeug import Response

from carryout_dbt.sources import load_ingested_tables

NOW = datetime(2021, 3, 10, 15, tzinfo=UTC)
CSV_PREFIX = "/csv/oce-wasde-report-data-"
FRED_PATH = "/fred?id=PURANUSDM"
URANIUM_CSV = b"observation_date,PURANUSDM\n2021-01-01,30\n"
TRUNCATED_RESPONSE = Response([URANIUM_CSV[:-2]], headers={"Content-Length": len(URANIUM_CSV)})
NEW_YORK = ZoneInfo("America/New_York")


def parse_local_time(text, time_zone=NEW_YORK):
    return datetime.fromisoformat(text).replace(tzinfo=time_zone)


def make_chart(closes, instrument_type="FUTURE", time_zone=NEW_YORK, close_time=time(16)):
    """Return the status code and body of Yahoo's chart response for `closes`, by local time.

    The adjusted close is half of the close. The last entry is also the last trade.
    """
    times = [parse_local_time(text, time_zone) for text in closes]
    prices = list(closes.values())
    session_end = datetime.combine(times[-1].date(), close_time, time_zone)
    session = {
        "start": int((session_end - timedelta(hours=6)).timestamp()),
        "end": int(session_end.timestamp()),
        "timezone": session_end.tzname(),
        "gmtoffset": int(session_end.utcoffset().total_seconds()),
    }
    metadata = {
        "currency": "USD",
        "instrumentType": instrument_type,
        "exchangeTimezoneName": time_zone.key,
        "regularMarketTime": int(times[-1].timestamp()),
        "currentTradingPeriod": {"regular": session},
        "validRanges": ["1d", "max"],
    }
    quote = dict.fromkeys(["open", "high", "low", "close"], prices) | {"volume": [7] * len(prices)}
    result = {
        "meta": metadata,
        "timestamp": [int(bar_time.timestamp()) for bar_time in times],
        "indicators": {
            "quote": [quote],
            "adjclose": [{"adjclose": [price and price / 2 for price in prices]}],
        },
    }
    return 200, json.dumps({"chart": {"result": [result], "error": None}})


def make_chart_error(status_code, description):
    error = {"code": description, "description": description}
    return status_code, json.dumps({"chart": {"result": None, "error": error}})


def make_release_page(*releases, page_count=2):
    results = [
        {"release_datetime": f"{release_date}T12:00:00+0000", "files": files}
        for release_date, files in releases
    ]
    return json.dumps({"pager": {"total_pages": page_count}, "results": results})


def get_path(request):
    return request.full_path.removesuffix("?")


def get_requested_paths(httpserver):
    return [get_path(request) for request, _ in httpserver.log]


def query_raw_tables(workspace, sql):
    with duckdb.connect() as connection:
        load_ingested_tables(connection, workspace)
        return connection.sql(sql).fetchall()


def query_reports(workspace):
    """Return the release date, file format and ending stocks of each ingested report."""
    sql = """select date::text, layout[7:], value from raw.wasde join raw.files using (file_id)
        where attribute = 'Ending Stocks' order by all"""
    return query_raw_tables(workspace, sql)


def query_quotes(workspace):
    """Return the instrument, date and value of each ingested quote."""
    sql = "select instrument, date::text, value from raw.quotes order by all"
    return query_raw_tables(workspace, sql)


def list_statuses(results):
    return [result.status for result in results]
