"""CFTC's disaggregated Commitments of Traders, from its Socrata API.

A market is `<commodity>` for the futures-only report, or `<commodity>/combined`.
"""

from collections.abc import Iterator
from datetime import date
from urllib.parse import quote, urlencode

from carryout_ingest.download.http import DownloadError, download_bytes
from carryout_ingest.download.ingest import ingest_download
from carryout_ingest.download.required_series import list_required_series
from carryout_ingest.pipeline import IngestResult, refresh_parse_cache
from carryout_ingest.readers.cftc import COMBINED_SUFFIX, MARKET_GROUP_PATTERN
from carryout_ingest.storage.inputs import InputFile
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.errors import UserError
from carryout_workspace.settings.studies import Settings, SpreadsStudy
from carryout_workspace.workspace import Workspace

DATASET_IDS_BY_SUFFIX = {"": "72hh-3qpy", COMBINED_SUFFIX: "kh3c-gbw2"}
DATE_FIELD = "report_date_as_yyyy_mm_dd"
# The first report is of 2006-06-13.
START_DATE = date(2006, 1, 1)
PAGE_ROW_COUNT = 1000


def list_used_markets(workspace: Workspace, settings: Settings) -> list[str]:
    """List the markets whose series a study names, and those already fetched."""
    named_markets = {
        market
        for name in list_required_series(settings)
        if (market := _parse_market(name)) and _get_code(settings, market)
    }
    origins = {source_file.origin for source_file in read_registry(workspace)}
    fetched_markets = {
        market
        for commodity in settings.commodities
        for suffix in DATASET_IDS_BY_SUFFIX
        if _get_code(settings, market := commodity + suffix)
        and _build_page_url(settings, market, START_DATE) in origins
    }
    return sorted(named_markets | fetched_markets)


def resolve_markets(workspace: Workspace, settings: Settings, source_name: str) -> list[str]:
    """Return the market of a market's or a series' name, or those that `cftc` alone stands for."""
    coded_names = [name for name in settings.commodities if _get_code(settings, name)]
    if source_name == "cftc":
        markets = set(list_used_markets(workspace, settings)) | {
            study.commodity
            for study in settings.studies.values()
            if isinstance(study, SpreadsStudy) and study.commodity in coded_names
        }
        return sorted(markets or coded_names)
    market = _parse_market(source_name)
    if not market or not _get_code(settings, market):
        raise UserError(
            f"The source {source_name!r} names no commodity that has a cftc_code. Set one under "
            f"commodities in studies.yml, or use one of: {', '.join(coded_names)}."
        )
    return [market]


def fetch_market(workspace: Workspace, settings: Settings, market: str) -> Iterator[IngestResult]:
    """Fetch and ingest the pages of `market` that are not ingested, oldest first.

    Each page starts after the last date of the previous one. So the registry's origins determine
    where to resume, and a page that was removed is requested again.
    """
    files_by_origin = {source_file.origin: source_file for source_file in read_registry(workspace)}
    after_date, has_results = START_DATE, False
    while True:
        url = _build_page_url(settings, market, after_date)
        if source_file := files_by_origin.get(url):
            summary, is_last_page = refresh_parse_cache(workspace, source_file), False
        else:
            content = download_bytes(url, settings.fetch)
            row_count = _count_rows(url, content)
            if not row_count:
                break
            dataset_id = DATASET_IDS_BY_SUFFIX[_get_suffix(market)]
            name = f"cftc_{dataset_id}_{_get_code(settings, market)}_after_{after_date}.csv"
            [result] = ingest_download(workspace, InputFile(name, url, content))
            yield result
            if not result.summary:
                return
            summary, is_last_page, has_results = result.summary, row_count < PAGE_ROW_COUNT, True
        if is_last_page or not summary.last_date or summary.last_date <= after_date:
            break
        after_date = summary.last_date
    if has_results:
        return
    if after_date == START_DATE:
        raise DownloadError(
            f"CFTC has no report for the cftc_code {_get_code(settings, market)} of {market}."
        )
    yield IngestResult(f"cftc/{market}", "unchanged")


def _parse_market(name: str) -> str | None:
    """Return `corn/combined` for `cftc/corn/combined`, with or without a measure after it."""
    for group in (name, name.rpartition("/")[0]):
        if MARKET_GROUP_PATTERN.fullmatch(group):
            return group.partition("/")[2]
    return None


def _get_suffix(market: str) -> str:
    return COMBINED_SUFFIX if market.endswith(COMBINED_SUFFIX) else ""


def _get_code(settings: Settings, market: str) -> str | None:
    commodity = settings.commodities.get(market.removesuffix(COMBINED_SUFFIX))
    return commodity.cftc_code if commodity else None


def _build_page_url(settings: Settings, market: str, after_date: date) -> str:
    query = {
        "$where": f"cftc_contract_market_code='{_get_code(settings, market)}' "
        f"AND {DATE_FIELD}>'{after_date}T00:00:00'",
        "$order": DATE_FIELD,
        "$limit": PAGE_ROW_COUNT,
    }
    dataset_id = DATASET_IDS_BY_SUFFIX[_get_suffix(market)]
    query_string = urlencode(query, safe="$", quote_via=quote)
    return f"{settings.fetch.cftc_url.rstrip('/')}/{dataset_id}.csv?{query_string}"


def _count_rows(url: str, content: bytes) -> int:
    """Count the rows below the header. Raise DownloadError for any other content, such as HTML."""
    header, *rows = content.strip().splitlines() or [b""]
    if DATE_FIELD.encode() not in header.lower():
        raise DownloadError(f"{url} did not return a CSV table with the column {DATE_FIELD}.")
    return len(rows)
