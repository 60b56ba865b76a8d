"""`carryout fetch databento` with the real client, against a loopback server of synthetic DBN."""

import json
import logging
import socket
import sys
import traceback
from base64 import b64encode
from compression import zstd
from datetime import UTC, date, datetime
from types import SimpleNamespace

import databento_dbn as dbn
import pytest
import yaml
from typer.testing import CliRunner
from werkzeug import Response

from carryout_app.cli import app, purchases
from carryout_ingest.download import databento
from carryout_workspace.errors import UserError
from carryout_workspace.settings.loader import load_settings
from carryout_workspace.settings.studies import Settings
from tests.helpers.downloads import get_requested_paths, query_quotes, query_raw_tables

API_KEY = "db-SyntheticKey0123456789abcdefgh"
CREDENTIALS = b64encode(f"{API_KEY}:".encode()).decode()
RANGE_PATH, COST_PATH = "/v0/metadata.get_dataset_range", "/v0/metadata.get_cost"
DOWNLOAD_PATH = "/v0/timeseries.get_range"
PRELIMINARY, FINAL = 2, 3
# Symbol, trade date, time of receipt, price and stat_flags.
SETTLEMENTS = [
    ("ZCZ9", "2019-12-02", "2019-12-02T19:15", 370.00, PRELIMINARY),
    ("ZCZ9", "2019-12-02", "2019-12-02T23:00", 373.50, FINAL),
    ("ZCZ9", "2019-12-03", "2019-12-03T19:15", 372.00, PRELIMINARY),
    ("ZCZ9-ZCH0", "2019-12-03", "2019-12-03T23:00", -9.25, FINAL),
    ("ZCH0", "2019-12-31", "2019-12-31T19:15", 387.00, PRELIMINARY),
    ("ZCH0", "2019-12-31", "2020-01-01T00:05", 387.75, FINAL),
    ("ZCH0", "2020-01-09", "2020-01-09T23:00", 383.25, FINAL),
    ("ZCH0", "2020-01-10", "2020-01-10T23:00", 385.75, FINAL),
]
EXPECTED_QUOTES = [
    ("corn H2020", "2019-12-31", 387.75),
    ("corn H2020", "2020-01-09", 383.25),
    ("corn Z2019", "2019-12-02", 373.5),
]


def to_nanoseconds(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 10**9


def encode_settlements(form, settlements):
    """Return the uncompressed DBN of the settlements that were received in the requested range."""
    start, end = to_nanoseconds(form["start"]), to_nanoseconds(form["end"])
    ids_by_symbol = {row[0]: index for index, row in enumerate(settlements, 1)}
    dates = {"start_date": date(2019, 1, 1), "end_date": date(2021, 1, 1)}
    mappings = [
        SimpleNamespace(raw_symbol=symbol, intervals=[SimpleNamespace(symbol=str(id_), **dates)])
        for symbol, id_ in ids_by_symbol.items()
    ]
    metadata = dbn.Metadata(
        form["dataset"],
        start,
        dbn.SType.PARENT,
        dbn.SType.INSTRUMENT_ID,
        dbn.Schema.STATISTICS,
        symbols=[form["symbols"]],
        mappings=mappings,
        end=end,
    )
    records = [
        dbn.StatMsg(
            publisher_id=1,
            instrument_id=ids_by_symbol[symbol],
            ts_event=to_nanoseconds(receipt_time),
            ts_recv=to_nanoseconds(receipt_time),
            ts_ref=to_nanoseconds(trade_date),
            price=round(price * 1e9),
            quantity=dbn.UNDEF_STAT_QUANTITY,
            stat_type=dbn.StatType.SETTLEMENT_PRICE,
            stat_flags=flags,
        )
        for symbol, trade_date, receipt_time, price, flags in settlements
        if start <= to_nanoseconds(receipt_time) < end
    ]
    return b"".join(map(bytes, [metadata, *records]))


def make_error(status_code, case="error"):
    detail = {"case": case, "message": f"Key {API_KEY} ({CREDENTIALS})", "docs": None}
    return Response(json.dumps({"detail": detail}), status_code, {"request-id": API_KEY})


class MockGateway:
    """Databento's endpoints. `overrides` maps a path and a request's `start` to a response."""

    def __init__(self):
        self.end = "2020-01-10T00:00:00.000000000Z"
        self.settlements = SETTLEMENTS
        self.overrides = {}
        self.headers = {}
        self.download_forms = []

    def handle_request(self, request):
        assert request.headers["Authorization"] == f"Basic {CREDENTIALS}"
        if request.path == DOWNLOAD_PATH:
            self.download_forms.append(request.form)
        if response := self.overrides.get((request.path, request.form.get("start"))):
            return response
        if request.path == DOWNLOAD_PATH:
            content = zstd.compress(encode_settlements(request.form, self.settlements))
            return Response(content, headers=self.headers)
        bounds = {"start": "2019-12-01T00:00:00.000000000Z", "end": self.end}
        return Response(json.dumps(bounds if request.path == RANGE_PATH else 1.251))

    def list_download_starts(self):
        return [form["start"] for form in self.download_forms]


@pytest.fixture(autouse=True)
def gateway(httpserver, responses, workspace, monkeypatch):
    mock = MockGateway()
    httpserver.clear()
    for path in (RANGE_PATH, COST_PATH, DOWNLOAD_PATH):
        httpserver.expect_request(path).respond_with_handler(mock.handle_request)
    fetch_settings = {"databento_url": httpserver.url_for("/"), "retry_wait_seconds": 0}
    workspace.settings_file.write_text(yaml.safe_dump({"fetch": fetch_settings}))
    monkeypatch.setenv("DATABENTO_API_KEY", API_KEY)
    return mock


@pytest.fixture
def run_cli(workspace):
    def invoke_fetch(*arguments, **options):
        arguments = ["fetch", *arguments, "--home", str(workspace.home)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)

    return invoke_fetch


def list_files_with_key(workspace):
    return [
        path
        for path in workspace.home.rglob("*")
        if path.is_file() and any(s.encode() in path.read_bytes() for s in (API_KEY, CREDENTIALS))
    ]


def test_fetch_ingests_only_final_settlements_by_year(run_cli, gateway, workspace):
    assert run_cli("databento", "--yes").exit_code == 0
    assert query_quotes(workspace) == EXPECTED_QUOTES
    assert gateway.list_download_starts() == ["2019-12-01", "2019-12-28"]
    query = {"dataset": "GLBX.MDP3", "schema": "statistics", "symbols": "ZC.FUT"}
    assert query.items() <= gateway.download_forms[0].to_dict().items()


def test_fetch_quotes_the_requests_that_it_buys(run_cli, httpserver):
    run_cli("databento", "--yes")
    keys = ["dataset", "schema", "symbols", "stype_in", "start", "end"]
    quoted, bought = (
        [[req.form[key] for key in keys] for req, _ in httpserver.log if req.path == path]
        for path in (COST_PATH, DOWNLOAD_PATH)
    )
    assert (quoted, len(bought)) == (bought, 2)


def test_fetch_connects_only_to_gateway(run_cli, httpserver, monkeypatch):
    addresses, resolve_address = set(), socket.getaddrinfo

    def record_address(host, port, *arguments):
        addresses.add((host, port))
        assert host == httpserver.host
        return resolve_address(host, port, *arguments)

    monkeypatch.setattr(socket, "getaddrinfo", record_address)
    run_cli("databento", "--yes")
    assert addresses == {(httpserver.host, httpserver.port)}


@pytest.mark.parametrize(
    ("arguments", "download_count"),
    [
        ([], 0),
        (["--max-cost", "2.50"], 0),
        (["--max-cost", "2.50", "--yes"], 0),
        (["--max-cost", "2.51"], 2),
    ],
)
def test_fetch_shows_cost_and_buys_only_if_confirmed(run_cli, gateway, arguments, download_count):
    result = run_cli("databento", *arguments, input="y\n")
    assert "$2.51 in total" in result.output
    assert len(gateway.download_forms) == download_count
    assert result.exit_code == (0 if download_count else 1)


@pytest.mark.parametrize(("answer", "download_count"), [("y\n", 2), ("\n", 0)])
def test_fetch_prompts_in_terminal(run_cli, gateway, monkeypatch, answer, download_count):
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(purchases, "sys", SimpleNamespace(stdin=terminal, stdout=terminal))
    assert "Buy it? [y/N]" in run_cli("databento", input=answer).output
    assert len(gateway.download_forms) == download_count


def test_fetch_without_sources_omits_databento(workspace, httpserver, monkeypatch, run_cli):
    monkeypatch.setattr("carryout_ingest.download.sources._fetch_source", lambda *_: [])
    assert run_cli("--yes").exit_code == 0
    assert get_requested_paths(httpserver) == []


def test_fetch_resumes_after_failure_without_retrying_purchase(run_cli, gateway, workspace):
    gateway.overrides[DOWNLOAD_PATH, "2019-12-28"] = make_error(504)
    assert run_cli("databento", "--yes").exit_code == 1
    gateway.overrides.clear()
    assert "$1.26 in total" in run_cli("databento", "--yes").output
    assert run_cli("databento").output == "Nothing new.\n"
    assert gateway.list_download_starts() == ["2019-12-01", "2019-12-28", "2019-12-28"]
    assert query_quotes(workspace) == EXPECTED_QUOTES


def test_fetch_buys_only_new_days_and_overlap(run_cli, gateway, workspace):
    run_cli("databento", "--yes")
    gateway.end = "2020-01-13T00:00:00Z"
    run_cli("databento", "--yes")
    assert gateway.list_download_starts()[2:] == ["2020-01-06"]
    assert ("corn H2020", "2020-01-10", 385.75) in query_quotes(workspace)


def test_fetch_extends_history_before_start_year(run_cli, gateway):
    run_cli("databento", "--yes", "--start-year", "2020")
    run_cli("databento", "--yes")
    assert gateway.list_download_starts() == ["2019-12-28", "2019-12-01"]


def test_fetch_retains_rejected_download_and_stops(run_cli, gateway, workspace):
    gateway.settlements = SETTLEMENTS[:1]
    assert "No settlement in the Databento export is" in run_cli("databento", "--yes").output
    assert gateway.list_download_starts() == ["2019-12-01"]
    [path] = (workspace.work_directory / "databento").iterdir()
    CliRunner().invoke(app, ["ingest", str(path), "--home", str(workspace.home)])
    run_cli("databento", "--yes")
    assert gateway.list_download_starts() == ["2019-12-01", "2019-12-28"]


def test_fetch_does_not_buy_empty_period_again(run_cli, gateway):
    gateway.settlements = []
    assert [run_cli("databento", "--yes").exit_code for _ in range(2)] == [0, 0]
    assert len(gateway.download_forms) == 2


def test_fetch_skips_year_before_listing(run_cli, gateway):
    gateway.overrides[COST_PATH, "2019-12-01"] = make_error(422, "symbology_invalid_request")
    assert run_cli("databento", "--yes").exit_code == 0
    assert gateway.list_download_starts() == ["2019-12-28"]


def test_fetch_rejects_truncated_reply(run_cli, gateway, workspace):
    form = {"dataset": "GLBX.MDP3", "symbols": "ZC.FUT", "start": "2019-12-01", "end": "2020-01-01"}
    content = zstd.compress(encode_settlements(form, SETTLEMENTS)[:-9])
    gateway.overrides[DOWNLOAD_PATH, "2019-12-01"] = Response(content)
    assert "truncated" in run_cli("databento", "--yes").output
    assert query_quotes(workspace) == []


def test_fetch_reads_named_ice_commodity(run_cli, gateway, workspace):
    gateway.settlements = [
        (symbol, "2019-12-02", "2019-12-02T20:00", price, FINAL)
        for symbol, price in [("CT  FMH0020!", 64.8), ("CT  FMH0020_Z", 0.01)]
    ]
    run_cli("databento/cotton", "--yes")
    assert gateway.download_forms[0]["dataset"] == "IFUS.IMPACT"
    assert query_quotes(workspace) == [("cotton H2020", "2019-12-02", 64.8)]


@pytest.mark.parametrize(
    "request_key", [(RANGE_PATH, None), (COST_PATH, "2019-12-01"), (DOWNLOAD_PATH, "2019-12-01")]
)
@pytest.mark.parametrize(
    "response",
    [
        make_error(401),
        make_error(500),
        Response(json.dumps(API_KEY)),
        Response(json.dumps({"start": "2019-12-01", "end": API_KEY})),
    ],
)
def test_failure_omits_api_key(gateway, workspace, caplog, recwarn, request_key, response):
    caplog.set_level(logging.DEBUG)
    gateway.overrides[request_key] = response
    settings = load_settings(workspace.settings_file)
    options = databento.PurchaseOptions(confirm=lambda purchases: True)
    with pytest.raises(UserError, match="The request to Databento") as error:
        list(databento.fetch_contracts(workspace, settings, ["corn"], options))
    text = "".join([*traceback.format_exception(error.value), caplog.text, *map(str, recwarn)])
    assert (API_KEY in text, CREDENTIALS in text) == (False, False)
    assert list_files_with_key(workspace) == []


def test_successful_fetch_omits_echoed_api_key(run_cli, gateway, workspace):
    gateway.headers = {"X-Warning": json.dumps([f"Warning: degraded for {API_KEY}"])}
    gateway.settlements = [(API_KEY, *SETTLEMENTS[1][1:]), *SETTLEMENTS[5:]]
    output = run_cli("databento", "--yes").output
    assert "degraded for ***" in output
    assert API_KEY not in output + str(query_raw_tables(workspace, "from raw.files"))
    assert list_files_with_key(workspace) == []


def test_fetch_names_missing_key(run_cli, monkeypatch):
    monkeypatch.delenv("DATABENTO_API_KEY")
    assert "$DATABENTO_API_KEY is not set" in run_cli("databento").output


def test_fetch_names_missing_extra(run_cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "databento", None)
    assert "with the `databento` extra" in run_cli("databento").output


def test_fetch_names_exchange_without_dataset(run_cli):
    assert "exchanges.mgex.databento_dataset" in run_cli("databento/spring_wheat").output


def test_fetch_rejects_unknown_commodity(run_cli):
    with pytest.raises(UserError, match="There is no commodity 'maize'"):
        run_cli("databento/maize")


def test_default_commodities_include_legs_of_required_structures_only():
    study = {"kind": "spreads", "commodity": "soybeans", "structures": {"ratio": "ZSX - 2*ZCZ"}}
    settings = Settings(studies={"soy": study})
    assert databento.resolve_commodities(settings, ["databento"]) == ["soybeans", "corn"]


def test_settings_reject_unencrypted_remote_gateway():
    with pytest.raises(ValueError, match="should start with https://"):
        Settings(fetch={"databento_url": "http://gateway.invalid"})
