"""Fetching vintages from FRED's API on a loopback server."""

import json
from types import SimpleNamespace

import pytest
from werkzeug import Response

from carryout_ingest.download import alfred
from carryout_workspace.settings.studies import FetchSettings
from tests.helpers.downloads import (
    FRED_PATH,
    TRUNCATED_RESPONSE,
    get_requested_paths,
    list_statuses,
    query_quotes,
)

API_KEY = "0123456789abcdef0123456789abcdef"
# realtime_start, realtime_end, date and value.
OBSERVATIONS = [
    ("2020-11-10", "2020-12-09", "2020-10-01", "10"),
    ("2020-12-10", "9999-12-31", "2020-10-01", "11"),
    ("2020-12-10", "9999-12-31", "2020-11-01", "12"),
    ("2021-01-11", "2021-02-09", "2020-12-01", "."),
    ("2021-02-10", "9999-12-31", "2020-12-01", "13"),
]
COLUMNS = ["realtime_start", "realtime_end", "date", "value"]


def make_error(message):
    return Response(json.dumps({"error_code": 400, "error_message": message}), status=400)


@pytest.fixture(autouse=True)
def api(httpserver, responses, monkeypatch):
    """Serve OBSERVATIONS as the API does, or else `api.response`."""
    monkeypatch.setenv("FRED_API_KEY", API_KEY)
    api = SimpleNamespace(response=None, max_vintage_count=2000)

    def handle_request(request):
        if request.args["api_key"] != API_KEY:
            return make_error(f"The api_key {request.args['api_key']} is not registered.")
        if api.response:
            return api.response
        start, end = request.args["realtime_start"], request.args["realtime_end"]
        key, items = (
            "vintage_dates",
            sorted({row[0] for row in OBSERVATIONS if start <= row[0] <= end}),
        )
        if request.path.endswith("observations"):
            if len(items) > api.max_vintage_count:
                return make_error("This exceeds the maximum number of vintage dates.")
            rows = [(max(row[0], start), min(row[1], end), *row[2:]) for row in OBSERVATIONS]
            key = "observations"
            items = [dict(zip(COLUMNS, row, strict=True)) for row in rows if row[0] <= row[1]]
        page = items[int(request.args["offset"]) :][: int(request.args["limit"])]
        return Response(json.dumps({"count": len(items), key: page}))

    responses["/api/series/vintagedates"] = responses["/api/series/observations"] = handle_request
    return api


def list_files_with_key(workspace_directory):
    paths = [path for path in workspace_directory.rglob("*") if path.is_file()]
    return [path for path in paths if API_KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize(("vintage_count", "page_size"), [(4, 100), (1, 100), (3, 2), (2, 1)])
def test_vintages_do_not_depend_on_request_limits(
    httpserver, api, monkeypatch, vintage_count, page_size
):
    api.max_vintage_count = vintage_count
    monkeypatch.setattr(alfred, "MAX_VINTAGES_PER_PERIOD", vintage_count)
    monkeypatch.setattr(alfred, "PAGE_SIZES", dict.fromkeys(alfred.PAGE_SIZES, page_size))
    settings = FetchSettings(fred_api_url=httpserver.url_for("api"))
    assert alfred.download_vintages(settings, "GDP", API_KEY).decode().splitlines() == [
        "series_id,realtime_start,realtime_end,date,value",
        *(",".join(["GDP", *row]) for row in OBSERVATIONS),
    ]


def test_fetch_ingests_vintages_under_series_id(run_fetch, workspace):
    assert list_statuses(run_fetch("fred/gdp")) == ["ingested"]
    assert query_quotes(workspace) == [
        ("fred/GDP", "2020-10-01", 11),
        ("fred/GDP", "2020-11-01", 12),
        ("fred/GDP", "2020-12-01", 13),
    ]


def test_fetch_updates_series_that_api_served(run_fetch):
    run_fetch("fred/GDP")
    gdp_result, _ = run_fetch("fred")
    assert gdp_result.label.endswith("series_id=GDP")
    assert gdp_result.status == "unchanged"


def test_fetch_stores_no_api_key(run_fetch, tmp_path):
    [result] = run_fetch("fred/GDP")
    assert result.status == "ingested"
    assert API_KEY not in repr(result)
    assert list_files_with_key(tmp_path) == []


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (make_error("The series does not exist."), "The series does not exist. Check the series"),
        (make_error(f"Invalid key {API_KEY}."), "Invalid key ***."),
        (Response(f"<p>Bad key {API_KEY}", status=400), "HTTP 400"),
        (Response(status=f"500 No {API_KEY}"), "HTTP 500"),
        (Response(status=429), "HTTP 429"),
        (Response(f"<p>{API_KEY}"), "did not return the JSON"),
        (Response('{"count": 3, "vintage_dates": []}'), "ended after 0 of 3 rows"),
        (TRUNCATED_RESPONSE, "without sending complete message body"),
    ],
)
def test_fetch_reports_api_error_without_key(run_fetch, tmp_path, api, response, cause):
    api.response = response
    [result] = run_fetch("fred/GDP")
    assert result.status == "rejected"
    assert cause in result.reason
    assert API_KEY not in repr(result)
    assert list_files_with_key(tmp_path) == []


@pytest.mark.parametrize(
    "response",
    [
        make_error("The series does not exist in ALFRED but may exist in FRED."),
        Response('{"count": 0, "vintage_dates": []}'),
    ],
)
def test_fetch_downloads_current_values_of_series_without_vintages(
    run_fetch, workspace, api, response
):
    api.response = response
    run_fetch("fred/PURANUSDM")
    assert query_quotes(workspace) == [("fred/PURANUSDM", "2021-01-01", 30)]


def test_fetch_ignores_blank_api_key(run_fetch, httpserver, monkeypatch):
    monkeypatch.setenv("FRED_API_KEY", " ")
    run_fetch("fred/PURANUSDM")
    assert get_requested_paths(httpserver) == [FRED_PATH]
