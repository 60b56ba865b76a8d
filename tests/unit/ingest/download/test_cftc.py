"""Fetching CFTC's positions from a loopback server with synthetic rows."""

import re
from datetime import date, timedelta

import pytest
from werkzeug import Response

from carryout_ingest.download import cftc
from carryout_ingest.storage.registry import read_registry, write_registry
from carryout_workspace.errors import UserError
from carryout_workspace.settings.studies import Settings
from tests.helpers.downloads import list_statuses, query_quotes

FUTURES_PATH, COMBINED_PATH = "/cftc/72hh-3qpy.csv", "/cftc/kh3c-gbw2.csv"
HEADER = (
    "report_date_as_yyyy_mm_dd,cftc_contract_market_code,open_interest_all,"
    "m_money_positions_long_all,m_money_positions_short_all,futonly_or_combined\n"
)
WHERE_PATTERN = r"cftc_contract_market_code='(\w+)' AND report_date_as_yyyy_mm_dd>'(.+)T00:00:00'"


class MockApi:
    """Both datasets. In week i, managed money is long i and short 1, or short 2 with options."""

    def __init__(self):
        self.week_count = 4
        self.failing_date = None
        self.requested_dates = []

    def handle_request(self, request):
        code, after_date = re.fullmatch(WHERE_PATTERN, request.args["$where"]).groups()
        self.requested_dates.append(after_date)
        if after_date == self.failing_date:
            return Response(status=403)
        suffix = "2,Combined" if request.path == COMBINED_PATH else "1,FutOnly"
        rows = [
            f"{report_date}T00:00:00.000,{code},100,{week},{suffix}\n"
            for week in range(self.week_count)
            if str(report_date := date(2021, 1, 5) + timedelta(weeks=week)) > after_date
        ]
        return Response(HEADER + "".join(rows[: int(request.args["$limit"])]))


@pytest.fixture(autouse=True)
def mock_api(responses, monkeypatch):
    monkeypatch.setattr(cftc, "PAGE_ROW_COUNT", 3)
    api = MockApi()
    responses[FUTURES_PATH] = responses[COMBINED_PATH] = api.handle_request
    return api


def query_values(workspace, series="cftc/corn/managed_money_net"):
    return [value for name, _, value in query_quotes(workspace) if name == series]


def test_fetch_cftc_requests_every_page(run_fetch, workspace, mock_api):
    assert list_statuses(run_fetch("cftc")) == ["ingested", "ingested"]
    assert mock_api.requested_dates == ["2006-01-01", "2021-01-19"]
    assert query_values(workspace) == [-1, 0, 1, 2]


def test_fetch_cftc_requests_only_later_reports(run_fetch, workspace, mock_api):
    run_fetch("cftc/corn")
    assert list_statuses(run_fetch("cftc/corn")) == ["unchanged"]
    mock_api.week_count = 5
    assert list_statuses(run_fetch("cftc/corn")) == ["ingested"]
    assert mock_api.requested_dates[2:] == ["2021-01-26", "2021-01-26"]
    assert query_values(workspace) == [-1, 0, 1, 2, 3]


def test_fetch_cftc_resumes_after_failed_page(run_fetch, workspace, mock_api):
    mock_api.failing_date = "2021-01-19"
    assert list_statuses(run_fetch("cftc/corn")) == ["ingested", "rejected"]
    mock_api.failing_date = None
    assert list_statuses(run_fetch("cftc/corn")) == ["ingested"]
    assert query_values(workspace) == [-1, 0, 1, 2]


def test_fetch_cftc_restores_removed_page(run_fetch, workspace):
    run_fetch("cftc/corn")
    write_registry(workspace, read_registry(workspace)[1:])
    assert list_statuses(run_fetch("cftc/corn")) == ["ingested"]
    assert query_values(workspace) == [-1, 0, 1, 2]


def test_fetch_cftc_selects_combined_report_by_series_name(run_fetch, workspace):
    series = "cftc/oats/combined/managed_money_net"
    run_fetch(series)
    assert query_values(workspace, series) == [-2, -1, 0, 1]


def test_fetch_updates_fetched_markets_by_default(run_fetch):
    run_fetch("cftc/oats/combined")
    labels = [result.label for result in run_fetch() if "cftc" in result.label]
    assert labels == ["cftc/oats/combined"]


def test_used_markets_are_those_of_named_series(workspace):
    series = ["cftc/wheat/producer_net", "cftc/oats/combined/open_interest", "cftc/own", "fred/A"]
    settings = Settings(studies={"a": {"kind": "spreads", "commodity": "corn", "series": series}})
    assert cftc.list_used_markets(workspace, settings) == ["oats/combined", "wheat"]


def test_fetch_cftc_stops_if_host_ignores_date_filter(run_fetch, responses):
    rows = [f"2021-01-{day},002602,100,5,1,FutOnly\n" for day in (12, 19, 26)]
    responses[FUTURES_PATH] = lambda request: Response(HEADER + "".join(rows))
    assert len(run_fetch("cftc/corn")) == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [(HEADER, "no report for the cftc_code 002602"), ("<html>Down</html>", "did not return a CSV")],
)
def test_fetch_cftc_rejects_response_without_reports(run_fetch, responses, body, cause):
    responses[FUTURES_PATH] = lambda request: Response(body)
    [result] = run_fetch("cftc/corn")
    assert result.status == "rejected"
    assert cause in result.reason


def test_fetch_cftc_rejects_unknown_commodity(run_fetch):
    with pytest.raises(UserError, match="'cftc/gold' names no commodity that has a cftc_code"):
        run_fetch("cftc/gold")
