"""A loopback server for the publishers, and a mock transport under the real yfinance."""

import json
import re
import threading
from urllib.parse import urlsplit

import pytest
import yfinance
from curl_cffi import requests as curl_requests
from pytest_httpserver import HTTPServer
from werkzeug import Response

from carryout_ingest.download.sources import fetch_sources
from carryout_workspace.settings.studies import Settings
from carryout_workspace.workspace import Workspace
from tests.helpers.downloads import (
    CSV_PREFIX,
    FRED_PATH,
    NOW,
    URANIUM_CSV,
    get_path,
    make_chart,
    make_chart_error,
    make_release_page,
)
from tests.helpers.input_files import (
    make_wasde_csv,
    make_wasde_xml,
    make_workbook,
    make_zip_archive,
)


@pytest.fixture(scope="module")
def make_httpserver():
    """Override the plugin's server with a threaded one, so that a slow handler blocks no test."""
    with HTTPServer("127.0.0.1", threaded=True) as server:
        yield server


@pytest.fixture(autouse=True)
def isolate_environment(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("FRED_API_KEY", raising=False)


class MockYahoo:
    """Yahoo's endpoints. `charts` maps a ticker to a status code and body, or to an exception."""

    def __init__(self):
        self.charts = {"ZCZ21.CBT": make_chart({"2021-03-09": 480.25, "2021-03-10 09:50": 482})}
        self.default_chart = make_chart_error(404, "No data found, symbol may be delisted")
        self.quote = 200, json.dumps({"quoteResponse": {"result": [], "error": None}})
        self.requested_tickers = []

    def handle_request(self, method, url, **options):
        directory, _, name = urlsplit(url).path.rpartition("/")
        if directory.endswith("/chart"):
            self.requested_tickers.append(name)
            reply = self.charts.get(name, self.default_chart)
        else:
            reply = {"getcrumb": (200, "crumb"), "quote": self.quote}.get(name, (404, ""))
        if isinstance(reply, Exception):
            raise reply
        response = curl_requests.Response()
        response.url, response.status_code, response.content = url, reply[0], reply[1].encode()
        response.ok = response.status_code < 400
        return response


@pytest.fixture(autouse=True)
def mock_yahoo(monkeypatch, tmp_path_factory):
    """Answer every request of curl_cffi in this process, and give yfinance empty caches."""
    mock = MockYahoo()
    monkeypatch.setattr(curl_requests.Session, "request", mock.handle_request)
    yfinance.set_tz_cache_location(str(tmp_path_factory.mktemp("yfinance")))
    monkeypatch.setattr(yfinance.cache._TzCacheManager, "_tz_cache", None)
    monkeypatch.setattr(yfinance.cache._CookieCacheManager, "_Cookie_cache", None)
    monkeypatch.setattr(yfinance.data.SingletonMeta, "_instances", {})
    monkeypatch.setattr(yfinance.base, "_tz_info_fetch_ctr", 0)
    return mock


@pytest.fixture
def stalled_response():
    """Return a response whose body does not start until the test ends."""
    has_test_ended = threading.Event()

    class StalledBody:
        def __iter__(self):
            has_test_ended.wait()
            yield b""

    yield Response(StalledBody())
    has_test_ended.set()


@pytest.fixture(autouse=True)
def responses(httpserver):
    """Serve the publishers' files, and return the body or Response of each path.

    March's report exists only as XML, and February's CSV exists only as a repost. A path
    without a query can also map to a handler of all its queries.
    """
    january_release = ("2021-01-12", ["/1/latest.pdf", "/1/latest.xml"])
    title_rows = [["World Bank Commodity Price Data"], ["monthly prices"]]
    responses_by_path = {
        f"{CSV_PREFIX}2016-01-to-2020-12.zip": make_zip_archive(
            {"old.csv": make_wasde_csv("2020-12-10")}
        ),
        f"{CSV_PREFIX}2021-01.csv": make_wasde_csv("2021-01-12"),
        f"{CSV_PREFIX}2021-02-V2.csv": make_wasde_csv("2021-02-09"),
        "/esmis?page=0": make_release_page(january_release, ("2021-02-20", ["/notice.pdf"])),
        "/esmis?page=1": make_release_page(("2021-03-09", ["/3/latest.xml"]), january_release),
        "/1/latest.xml": make_wasde_xml("January 2021"),
        "/3/latest.xml": make_wasde_xml("March 2021"),
        "/markets": '<a href="/doc/CMO-Historical-Data-Monthly.xlsx">Monthly prices</a>',
        "/doc/CMO-Historical-Data-Monthly.xlsx": make_workbook(
            Prices=[*title_rows, [None, "Gold"], ["2021M01", 1867]]
        ),
        FRED_PATH: URANIUM_CSV,
    }

    def handle_request(request):
        if callable(handler := responses_by_path.get(request.path)) and request.args:
            return handler(request)
        response = responses_by_path.get(get_path(request), Response(status=404))
        return response if isinstance(response, Response) else Response(response)

    httpserver.expect_request(re.compile(".*")).respond_with_handler(handle_request)
    return responses_by_path


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def run_fetch(httpserver, mock_yahoo, workspace):
    """Return a function that clears the request log, fetches sources and returns the results."""
    paths = {"wasde_csv": "csv/", "esmis": "esmis", "pink_sheet": "markets", "fred": "fred"}
    paths["cftc"] = "cftc"
    urls = {f"{name}_url": httpserver.url_for(path) for name, path in paths.items()}
    defaults = urls | {"fred_api_url": httpserver.url_for("api"), "retry_wait_seconds": 0}

    def fetch_named_sources(*names, now=NOW, **fetch_settings):
        httpserver.clear_log()
        mock_yahoo.requested_tickers.clear()
        yfinance.data.YfData.cache_get.cache_clear()  # Each fetch is a new process.
        settings = Settings(fetch=defaults | fetch_settings, interest={"short_rates": []})
        return list(fetch_sources(workspace, settings, list(names), now))

    return fetch_named_sources
