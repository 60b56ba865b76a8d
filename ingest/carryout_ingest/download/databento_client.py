"""Requests through Databento's client, whose errors and warnings can echo the API key.

The client is optional, so this module is imported only when Databento is fetched.
"""

import math
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote_plus

import polars as pl

from carryout_ingest.download.http import DownloadError, add_retries
from carryout_ingest.readers.databento import FIELDS_BY_STAT_TYPE, normalize_symbols
from carryout_workspace.settings.markets import Commodity
from carryout_workspace.settings.studies import FetchSettings

# On import, the client enables every DeprecationWarning of the process.
with warnings.catch_warnings():
    from databento.common.error import BentoHttpError, BentoWarning
    from databento.historical.api.metadata import MetadataHttpAPI
    from databento.historical.api.timeseries import TimeseriesHttpAPI

SCHEMA = "statistics"
UNRESOLVED_SYMBOL_CASE = "symbology_invalid_request"


class DatabentoClient:
    """The three endpoints that a fetch uses. No result or exception contains `api_key`."""

    def __init__(self, settings: FetchSettings, api_key: str) -> None:
        # databento.Historical wraps these two, but replaces the gateway's scheme with https.
        gateway = settings.databento_url.rstrip("/")
        self._metadata = MetadataHttpAPI(api_key, gateway)
        self._timeseries = TimeseriesHttpAPI(api_key, gateway)
        self._metadata.TIMEOUT = settings.timeout_seconds  # type: ignore[assignment]
        # A request that times out can still be billed, so the client's 100 s is the minimum.
        self._timeseries.TIMEOUT = max(self._timeseries.TIMEOUT, int(settings.timeout_seconds))
        self._settings = settings
        credentials = b64encode(f"{api_key}:".encode()).decode()
        self._secrets = [credentials, api_key, quote_plus(api_key)]

    def get_available_range(self, dataset: str) -> tuple[date, datetime]:
        """Return the first date and the exclusive end time of the dataset's statistics."""
        with self._convert_errors(f"the date range of {dataset}"):
            request = add_retries(self._metadata.get_dataset_range, self._settings, _is_transient)
            reply: dict[str, Any] = request(dataset)
            bounds = reply.get("schema", {}).get(SCHEMA, reply)
            return date.fromisoformat(bounds["start"][:10]), datetime.fromisoformat(bounds["end"])

    def get_cost(
        self, dataset: str, commodity: Commodity, start: date, end: datetime
    ) -> float | None:
        """Return the cost of a download in US dollars, or None if no contract was listed."""
        with self._convert_errors(f"the cost of {commodity.label}"):
            request = add_retries(self._metadata.get_cost, self._settings, _is_transient)
            try:
                cost = float(request(**_make_query(dataset, commodity, start, end)))
            except BentoHttpError as error:
                if UNRESOLVED_SYMBOL_CASE in str(error):
                    return None
                raise
            if not 0 <= cost < math.inf:
                raise ValueError(f"the quoted cost is {cost}")
            return cost

    def download_statistics(
        self, dataset: str, commodity: Commodity, start: date, end: datetime
    ) -> tuple[bytes, list[str]]:
        """Buy the statistics received from `start` until `end`. The request is never retried.

        Returns
        -------
        content : bytes
            A CSV export of the contracts' settlements, volumes and open interest. It is empty if
            there are none.
        host_warnings : list of str
            The warnings of the reply, such as days of degraded quality.
        """
        with (
            self._convert_errors(f"{commodity.label} from {start}") as caught_warnings,
            TemporaryDirectory() as directory,
        ):
            store = self._timeseries.get_range(**_make_query(dataset, commodity, start, end))
            path = Path(directory, "statistics.csv")
            warnings.filterwarnings("error", "DBN file is truncated")
            store.to_csv(path)
            content = self._redact_key(_select_contract_rows(path, commodity))
        return content.encode(), [
            self._redact_key(str(warning.message))
            for warning in caught_warnings
            if warning.category is BentoWarning
        ]

    @contextmanager
    def _convert_errors(self, subject: str) -> Iterator[list[warnings.WarningMessage]]:
        """Capture warnings, and replace any exception with a DownloadError without the key."""
        with warnings.catch_warnings(record=True, action="always") as caught_warnings:
            try:
                yield caught_warnings
            except Exception as error:  # The client propagates the exceptions of several libraries.
                cause = " ".join(self._redact_key(str(error)).split()).rstrip(".")
                if not isinstance(error, BentoHttpError):
                    cause = f"{type(error).__name__}: {cause}"
                message = f"The request to Databento for {subject} failed ({cause})."
                if getattr(error, "http_status", None) == HTTPStatus.UNAUTHORIZED:
                    message += " Check $DATABENTO_API_KEY."
                raise DownloadError(message) from None

    def _redact_key(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def _make_query(dataset: str, commodity: Commodity, start: date, end: datetime) -> dict[str, Any]:
    """Select by parent symbol, which covers every contract and exchange-listed spread."""
    return {
        "dataset": dataset,
        "schema": SCHEMA,
        "symbols": f"{commodity.symbols[0]}.FUT",
        "stype_in": "parent",
        "start": start,
        "end": end,
    }


def _select_contract_rows(path: Path, commodity: Commodity) -> str:
    """Drop the spreads and the intraday statistics, which are most of a reply."""
    if not path.stat().st_size:
        return ""
    contract_pattern = rf"^{commodity.symbols[0]}[{commodity.month_codes}]\d\d?$"
    is_daily = pl.col("stat_type").is_in(list(FIELDS_BY_STAT_TYPE))
    rows = pl.scan_csv(path, infer_schema=False, glob=False).filter(is_daily).collect()
    if rows.is_empty():
        return ""
    contract_rows = rows.filter(normalize_symbols(pl.col("symbol")).str.contains(contract_pattern))
    # If no symbol has a known form, the paid rows are retained for the reader to report.
    return (rows if contract_rows.is_empty() else contract_rows).write_csv()


def _is_transient(error: BaseException) -> bool:
    if isinstance(error, BentoHttpError):
        status = error.http_status
        return status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
    return isinstance(error, OSError)  # The base class of the exceptions of `requests`.
