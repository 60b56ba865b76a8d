"""Buying futures settlements from Databento: the missing periods, their cost and their ingest.

A file's name records its commodity and period, so the registry and the pending files are the only
state that a later fetch needs to resume.
"""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from carryout_ingest.download.http import DownloadError
from carryout_ingest.download.ingest import ingest_download
from carryout_ingest.options import ReadOptions
from carryout_ingest.pipeline import IngestResult
from carryout_ingest.storage.inputs import InputFile
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.atomic_io import write_atomic
from carryout_workspace.errors import UserError
from carryout_workspace.settings.studies import Settings
from carryout_workspace.workspace import Workspace

if TYPE_CHECKING:
    from carryout_ingest.download.databento_client import DatabentoClient

API_KEY_VARIABLE = "DATABENTO_API_KEY"
ORIGIN_PREFIX = "databento:"
# Databento filters on the time of receipt. A day's final settlement can arrive after midnight UTC
# and its open interest after a long weekend, so a request repeats the previous period's last days.
OVERLAP = timedelta(days=4)


@dataclass(frozen=True)
class Purchase:
    """One billed request, for a period within a calendar year. `end` is exclusive."""

    commodity: str
    dataset: str
    start: date
    end: date
    request_start: date
    request_end: datetime
    cost_usd: float

    @property
    def file_name(self) -> str:
        return f"databento_{self.commodity}_{self.start}_{self.end}.csv"


@dataclass(frozen=True)
class PurchaseOptions:
    """`confirm` returns whether to make the purchases. No period before `start_year` is bought."""

    confirm: Callable[[list[Purchase]], bool]
    start_year: int | None = None


NO_PURCHASES = PurchaseOptions(confirm=lambda purchases: False)


def is_source_name(name: str) -> bool:
    """Return True for `databento` and `databento/COMMODITY`."""
    return name.partition("/")[0] == "databento"


def resolve_commodities(settings: Settings, source_names: list[str]) -> list[str]:
    """List the distinct commodities that the Databento sources in `source_names` select."""
    commodities = []
    for source_name in filter(is_source_name, source_names):
        name = source_name.partition("/")[2]
        if name and name not in settings.commodities:
            raise UserError(
                f"There is no commodity {name!r} for {source_name}. "
                f"The commodities are {', '.join(settings.commodities)}."
            )
        commodities += [name] if name else _list_study_commodities(settings)
    return list(dict.fromkeys(commodities))


def fetch_contracts(
    workspace: Workspace, settings: Settings, commodities: list[str], options: PurchaseOptions
) -> Iterator[IngestResult]:
    """Buy and ingest the missing periods of `commodities`, if their total cost is confirmed.

    The first failure of a purchase raises UserError, so that no more is spent.
    """
    client = _create_client(settings)
    purchases: list[Purchase] = []
    for commodity in commodities:
        for path in _list_pending_files(workspace, commodity):
            try:
                yield from _ingest_pending_file(workspace, path)
            except DownloadError as error:
                yield IngestResult(f"databento/{commodity}", "rejected", reason=str(error))
        exchange = settings.commodities[commodity].exchange
        if dataset := settings.exchanges[exchange].databento_dataset:
            purchases += _quote_purchases(workspace, settings, client, commodity, dataset, options)
        else:
            reason = (
                f"The exchange {exchange} has no Databento dataset. If Databento covers it, set "
                f"exchanges.{exchange}.databento_dataset in studies.yml."
            )
            yield IngestResult(f"databento/{commodity}", "rejected", reason=reason)
    if purchases and not options.confirm(purchases):
        raise UserError("The cost was not confirmed, so nothing was bought.")
    for purchase in purchases:
        yield from _buy_period(workspace, settings, client, purchase)


def list_missing_periods(
    start: date, end: date, covered_periods: list[tuple[date, date]]
) -> list[tuple[date, date]]:
    """Split [start, end) at each new year, and remove the half-open `covered_periods`."""
    bounds = {start, end, *(date(year, 1, 1) for year in range(start.year, end.year + 1))}
    bounds.update(*covered_periods)
    return [
        (first, last)
        for first, last in pairwise(sorted(bound for bound in bounds if start <= bound <= end))
        if not any(low <= first < high for low, high in covered_periods)
    ]


def _list_study_commodities(settings: Settings) -> list[str]:
    """List the commodity of each spreads study, and those of the structures that it requires."""
    names = []
    for study in settings.studies.values():
        if study.kind == "spreads":
            names.append(study.commodity)
            for structure in study.parse_structures(settings.commodities):
                names += [] if structure.is_optional else [leg.commodity for leg in structure.legs]
    if not names:
        raise UserError("There is no spreads study. Name a commodity, as in databento/corn.")
    return names


def _create_client(settings: Settings) -> DatabentoClient:
    if not find_spec("databento"):
        raise UserError(
            "Databento's client is not installed. Install carryout with the `databento` extra, "
            "as in `pip install '.[databento]'`."
        )
    api_key = os.environ.get(API_KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[\w-]+", api_key, re.ASCII):
        problem = "contains characters that no key has" if api_key else "is not set"
        raise UserError(
            f"${API_KEY_VARIABLE} {problem}. Set it to a key from https://databento.com/portal/keys."
        )
    from carryout_ingest.download.databento_client import DatabentoClient

    return DatabentoClient(settings.fetch, api_key)


def _quote_purchases(
    workspace: Workspace,
    settings: Settings,
    client: DatabentoClient,
    commodity: str,
    dataset: str,
    options: PurchaseOptions,
) -> Iterator[Purchase]:
    first_date, end_time = client.get_available_range(dataset)
    start = max(first_date, date(options.start_year or first_date.year, 1, 1))
    covered_periods = _list_covered_periods(workspace, commodity)
    for first, end in list_missing_periods(start, end_time.date(), covered_periods):
        request_start = max(first_date, first - OVERLAP)
        is_latest = end == end_time.date()
        request_end = end_time if is_latest else datetime(end.year, end.month, end.day, tzinfo=UTC)
        cost = client.get_cost(dataset, settings.commodities[commodity], request_start, request_end)
        if cost is not None:
            yield Purchase(commodity, dataset, first, end, request_start, request_end, cost)


def _list_covered_periods(workspace: Workspace, commodity: str) -> list[tuple[date, date]]:
    names = [source_file.name for source_file in read_registry(workspace)]
    names += [path.name for path in _list_pending_files(workspace, commodity)]
    return [
        (date.fromisoformat(match[1]), date.fromisoformat(match[2]))
        for name in names
        if (match := _match_file_name(name, commodity))
    ]


def _match_file_name(name: str, commodity: str) -> re.Match[str] | None:
    date_pattern = r"(\d{4}-\d\d-\d\d)"
    return re.fullmatch(rf"databento_{commodity}_{date_pattern}_{date_pattern}\.csv", name)


def _get_pending_directory(workspace: Workspace) -> Path:
    """Return the directory of the files that are paid for and not ingested."""
    return workspace.work_directory / "databento"


def _list_pending_files(workspace: Workspace, commodity: str) -> list[Path]:
    paths = sorted(_get_pending_directory(workspace).glob("*.csv"))
    return [path for path in paths if _match_file_name(path.name, commodity)]


def _buy_period(
    workspace: Workspace, settings: Settings, client: DatabentoClient, purchase: Purchase
) -> Iterator[IngestResult]:
    path = _get_pending_directory(workspace) / purchase.file_name
    path.parent.mkdir(parents=True, exist_ok=True)
    content, host_warnings = client.download_statistics(
        purchase.dataset,
        settings.commodities[purchase.commodity],
        purchase.request_start,
        purchase.request_end,
    )
    write_atomic(path, content)
    if not content:
        yield IngestResult(path.name, "skipped", reason="Databento has no settlements for it.")
    for result in _ingest_pending_file(workspace, path):
        yield replace(result, notes=(*result.notes, *host_warnings))


def _ingest_pending_file(workspace: Workspace, path: Path) -> Iterator[IngestResult]:
    """Ingest `path` and delete it. An empty file stays, as the record of a period with no rows."""
    if not (content := path.read_bytes()):
        return
    if not any(source_file.name == path.name for source_file in read_registry(workspace)):
        options = ReadOptions(final_only=True)
        input_file = InputFile(path.name, ORIGIN_PREFIX + path.name, content, options)
        try:
            yield from ingest_download(workspace, input_file)
        except DownloadError as error:
            raise DownloadError(
                f"{error} The download is retained as {path}, and is not bought again."
            ) from None
    path.unlink()
