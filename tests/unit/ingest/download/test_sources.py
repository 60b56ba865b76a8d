"""Which sources `carryout fetch` requests, and how it reports their failures."""

import hashlib

import pytest
from werkzeug import Response

from carryout_ingest.download.required_series import list_required_series
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.errors import UserError
from carryout_workspace.settings.studies import Settings
from tests.helpers.downloads import (
    FRED_PATH,
    TRUNCATED_RESPONSE,
    get_requested_paths,
    list_statuses,
    query_raw_tables,
    query_reports,
)


def test_fetch_ingests_sources_that_studies_use(run_fetch, workspace):
    assert {result.status for result in run_fetch()} == {"ingested"}
    assert query_reports(workspace) == [
        ("2020-12-10", "CSV", 40),
        ("2021-01-12", "CSV", 40),
        ("2021-02-09", "CSV", 40),
        ("2021-03-09", "XML", 40),
    ]
    assert query_raw_tables(workspace, "select instrument, value from raw.quotes order by all") == [
        ("corn Z2021", 480.25),
        ("fred/PURANUSDM", 30),
        ("worldbank/Gold", 1867),
    ]
    for source_file in read_registry(workspace):
        content = source_file.get_original_path(workspace).read_bytes()
        assert hashlib.sha256(content).hexdigest() == source_file.checksum


def test_fetch_does_not_download_ingested_reports_again(run_fetch, httpserver, responses):
    run_fetch()
    assert {result.status for result in run_fetch()} == {"unchanged"}
    served_paths = set(get_requested_paths(httpserver)) & set(responses)
    assert not [path for path in served_paths if path.endswith((".csv", ".xml", ".zip"))]


@pytest.mark.parametrize(
    ("response", "attempt_count", "cause"),
    [
        (Response(status="403 Forbidden"), 1, "403 Forbidden"),
        (Response(status="404 Not Found"), 1, "404 Not Found"),
        (Response(status="429 Too Many Requests"), 3, "429 Too Many Requests"),
        (TRUNCATED_RESPONSE, 3, "without sending complete message body"),
        ("<!DOCTYPE html><p>Down for maintenance", 1, f"{FRED_PATH}: "),
    ],
)
def test_fetch_continues_after_failed_source(
    run_fetch, workspace, httpserver, responses, response, attempt_count, cause
):
    responses[FRED_PATH] = response
    fred_result, worldbank_result = run_fetch("fred", "worldbank")
    assert (fred_result.status, worldbank_result.status) == ("rejected", "ingested")
    assert cause in fred_result.reason
    assert "manually from https://fred.stlouisfed.org" in fred_result.reason
    assert get_requested_paths(httpserver).count(FRED_PATH) == attempt_count
    assert query_raw_tables(workspace, "select instrument from raw.quotes") == [("worldbank/Gold",)]


def test_fetch_rejects_unknown_source(run_fetch):
    with pytest.raises(UserError, match="no source 'imf'"):
        run_fetch("imf")


def test_fetch_stops_requesting_host_after_timeout(run_fetch, responses, stalled_response):
    responses["/fred?id=A"] = stalled_response
    first_result, second_result = run_fetch("fred/A", "fred/PURANUSDM", timeout_seconds=0.05)
    assert "timed out" in first_result.reason
    assert second_result.status == "rejected"
    assert second_result.reason.startswith("Not requested, because of an earlier failure.")


def test_fetch_stops_requesting_only_host_that_rate_limits(run_fetch, httpserver, responses):
    responses["/fred?id=A"] = Response(status=429)
    results = run_fetch("fred/A", "fred/PURANUSDM", "worldbank")
    assert list_statuses(results) == ["rejected", "rejected", "ingested"]
    assert FRED_PATH not in get_requested_paths(httpserver)


@pytest.mark.parametrize("status_code", [404, 500])
def test_fetch_requests_next_series_after_error_in_one(run_fetch, responses, status_code):
    responses["/fred?id=A"] = Response(status=status_code)
    assert list_statuses(run_fetch("fred/A", "fred/PURANUSDM")) == ["rejected", "ingested"]


def test_required_series_omit_globs_exclusions_and_other_keys():
    settings = Settings(
        studies={
            "fred/STUDY": {"kind": "spreads", "commodity": "corn", "series": ["fred/OIL"]},
            "metals": {
                "kind": "features",
                "series": ["fred/*", "fred/TIN", "fred/ZINC", "fred/OIL", "yahoo/A", "yahoo/XB"],
                "exclude": ["fred/LEAD", "fred/ZINC", "fred/OIL", "yahoo/X*"],
            },
        },
        interest={"short_rates": ["fred/SOFR"]},
        publication_lag_days={"fred/UNUSED": 3},
    )
    assert list_required_series(settings) == {"fred/OIL", "fred/SOFR", "fred/TIN", "yahoo/A"}
