"""Fetching WASDE reports from two hosts on a loopback server."""

from datetime import date

import pytest
from werkzeug import Response

from carryout_ingest import limits
from carryout_ingest.download import wasde
from tests.helpers.downloads import (
    CSV_PREFIX,
    NOW,
    get_requested_paths,
    make_release_page,
    query_reports,
)
from tests.helpers.input_files import make_wasde_csv, make_zip_archive

ARCHIVE_PATH = f"{CSV_PREFIX}2010-04-to-2015-12.zip"
MARCH_RELEASE = ("2021-03-09", ["/3/latest.xml"])
MARCH_REPORT = ("2021-03-09", "XML", 40)


def list_page_paths(httpserver):
    return [path for path in get_requested_paths(httpserver) if path.startswith("/esmis")]


def test_fetch_wasde_ingests_later_repost(run_fetch, workspace, responses):
    run_fetch("wasde")
    responses[f"{CSV_PREFIX}2021-01-V2.csv"] = make_wasde_csv("2021-01-13", stocks=41)
    assert [result.status for result in run_fetch("wasde")] == ["ingested"]
    assert ("2021-01-13", "CSV", 41) in query_reports(workspace)


def test_fetch_wasde_adds_xml_with_original_date_of_repost(run_fetch, workspace, responses):
    responses[f"{CSV_PREFIX}2021-01-V2.csv"] = make_wasde_csv("2021-01-13")
    run_fetch("wasde")
    assert ("2021-01-12", "XML", 40) in query_reports(workspace)


def test_fetch_wasde_uses_xml_when_csv_host_fails(run_fetch, workspace, httpserver, responses):
    responses[ARCHIVE_PATH] = Response(status="403 Forbidden")
    results = run_fetch("wasde")
    assert query_reports(workspace) == [("2021-01-12", "XML", 40), ("2021-03-09", "XML", 40)]
    assert "403 Forbidden" in results[-1].reason
    assert sum(path.startswith(CSV_PREFIX) for path in get_requested_paths(httpserver)) == 1


def test_fetch_wasde_continues_after_invalid_xml_report(run_fetch, workspace, responses):
    del responses[f"{CSV_PREFIX}2021-01.csv"]
    responses["/3/latest.xml"] = "<!DOCTYPE html><p>Down for maintenance"
    results = run_fetch("wasde")
    assert ("2021-01-12", "XML", 40) in query_reports(workspace)
    assert results[-1].status == "rejected"
    assert "/3/latest.xml: " in results[-1].reason


def test_fetch_wasde_fails_when_both_hosts_fail(run_fetch, responses):
    responses[ARCHIVE_PATH] = Response(status=403)
    responses["/esmis?page=0"] = "<html></html>"
    [result] = run_fetch("wasde")
    assert result.status == "rejected"
    assert "did not return a JSON list of releases. Download the data manually" in result.reason


@pytest.mark.parametrize("response", [Response(status=500), "<html></html>"])
def test_fetch_wasde_reads_pages_around_failed_page(run_fetch, workspace, responses, response):
    del responses[f"{CSV_PREFIX}2021-01.csv"]
    responses["/esmis?page=0"] = make_release_page(MARCH_RELEASE, page_count=3)
    responses["/esmis?page=1"] = response
    responses["/esmis?page=2"] = make_release_page(("2021-01-12", ["/1/latest.xml"]), page_count=3)
    results = run_fetch("wasde")
    assert {MARCH_REPORT, ("2021-01-12", "XML", 40)} <= set(query_reports(workspace))
    assert results[-1].status == "skipped"
    assert "/esmis?page=1" in results[-1].reason


@pytest.mark.parametrize(("status_code", "expected_page_count"), [(403, 6), (429, 2)])
def test_fetch_wasde_stops_requesting_pages_of_failing_host(
    run_fetch, httpserver, responses, status_code, expected_page_count
):
    responses.update({f"/esmis?page={index}": Response(status=status_code) for index in range(30)})
    responses["/esmis?page=0"] = make_release_page(MARCH_RELEASE, page_count=30)
    run_fetch("wasde")
    assert len(set(list_page_paths(httpserver))) == expected_page_count


@pytest.mark.parametrize(("first_month", "expected_page_count"), [(12, 1), (11, 2)])
def test_fetch_wasde_reads_only_first_page_once_history_is_ingested(
    run_fetch, httpserver, monkeypatch, first_month, expected_page_count
):
    """The server's reports start in December 2020."""
    monkeypatch.setattr(wasde, "FIRST_XML_MONTH", date(2020, first_month, 1))
    run_fetch("wasde")
    assert len(list_page_paths(httpserver)) == 2
    run_fetch("wasde")
    assert len(list_page_paths(httpserver)) == expected_page_count


@pytest.mark.parametrize(("day", "expected_status"), [(7, "skipped"), (8, "rejected")])
def test_fetch_wasde_fails_if_esmis_outage_can_hide_report(
    run_fetch, responses, day, expected_status
):
    responses["/esmis?page=0"] = Response(status=503)
    results = run_fetch("wasde", now=NOW.replace(day=day))
    assert results[-1].status == expected_status
    assert "HTTP 503" in results[-1].reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"x" * 20_001, "20,000 bytes", id="oversized"),
        pytest.param(make_zip_archive({}), "contains no files", id="empty archive"),
        pytest.param("<!DOCTYPE html><p>Access denied", f"{ARCHIVE_PATH}: ", id="web page"),
    ],
)
def test_fetch_wasde_uses_xml_after_invalid_csv_download(
    run_fetch, workspace, responses, monkeypatch, content, cause
):
    monkeypatch.setitem(limits.LIMITS, "bytes", 20_000)
    responses[ARCHIVE_PATH] = content
    results = run_fetch("wasde")
    assert MARCH_REPORT in query_reports(workspace)
    assert results[-1].status == "skipped"
    assert cause in results[-1].reason
