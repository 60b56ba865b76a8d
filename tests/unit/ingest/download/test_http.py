"""Retries, timeouts and limits of HTTP downloads, against a loopback server."""

import re
import time
from itertools import count
from types import SimpleNamespace

import pytest
from werkzeug import Response

from carryout_ingest import limits
from carryout_ingest.download import http
from carryout_ingest.download.http import DownloadError, HostUnavailableError, download_bytes
from carryout_workspace.settings.studies import FetchSettings
from tests.helpers.downloads import FRED_PATH, TRUNCATED_RESPONSE, URANIUM_CSV


def download_fred_series(httpserver, **settings):
    fetch_settings = FetchSettings(**{"retry_wait_seconds": 0} | settings)
    return download_bytes(httpserver.url_for(FRED_PATH), fetch_settings)


def test_download_sends_library_token_first(httpserver):
    download_fred_series(httpserver)
    [(request, _)] = httpserver.log
    assert re.fullmatch(r"python-httpx/[\d.]+ carryout/\S+", request.headers["User-Agent"])


@pytest.mark.parametrize(
    "response", [Response(status=429), Response(status=503), TRUNCATED_RESPONSE]
)
def test_download_retries_transient_error(httpserver, caplog, response):
    for _ in range(2):
        httpserver.expect_oneshot_request("/fred").respond_with_response(response)
    assert download_fred_series(httpserver) == URANIUM_CSV
    assert len(httpserver.log) == 3
    assert "stamina" not in caplog.text


@pytest.mark.parametrize(
    ("headers", "expected_delays"),
    [({}, [2, 4]), ({"Retry-After": "7"}, [7, 7]), ({"Retry-After": "61"}, [])],
)
def test_download_delays_retries_by_backoff_or_retry_after(
    httpserver, responses, monkeypatch, headers, expected_delays
):
    delays = []
    monkeypatch.setattr(time, "sleep", delays.append)
    responses[FRED_PATH] = Response(status=503, headers=headers)
    with pytest.raises(DownloadError, match="HTTP 503"):
        download_fred_series(httpserver, retry_wait_seconds=2)
    assert delays == expected_delays


def test_download_times_out(httpserver, responses, stalled_response):
    responses[FRED_PATH] = stalled_response
    with pytest.raises(HostUnavailableError, match="timed out"):
        download_fred_series(httpserver, timeout_seconds=0.05)


def test_download_enforces_deadline_on_slow_response(httpserver, monkeypatch):
    monkeypatch.setattr(http, "time", SimpleNamespace(monotonic=count(step=201).__next__))
    with pytest.raises(DownloadError, match="took more than 200 s"):
        download_fred_series(httpserver, timeout_seconds=10)


def test_download_rejects_oversized_response_without_retry(httpserver, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "bytes", 2)
    with pytest.raises(DownloadError, match="2 bytes"):
        download_fred_series(httpserver)
    assert len(httpserver.log) == 1
