"""WASDE reports: USDA's CSV history, and XML from ESMIS for the reports that the CSVs lack.

`release_dates` maps the first day of a month to the release date in its ingested files.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import urljoin

from carryout_ingest.download.http import (
    DownloadError,
    HostUnavailableError,
    NotFoundError,
    download_bytes,
    download_file,
)
from carryout_ingest.download.ingest import ingest_download
from carryout_ingest.options import ReadOptions
from carryout_ingest.pipeline import IngestResult, load_release_dates
from carryout_ingest.storage.inputs import InputFile
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.settings.studies import FetchSettings
from carryout_workspace.workspace import Workspace

CSV_LAYOUT = "WASDE CSV"
FILE_NAME_PREFIX = "oce-wasde-report-data-"
ARCHIVE_MONTH_RANGES = [
    (date(2010, 4, 1), date(2015, 12, 1)),
    (date(2016, 1, 1), date(2020, 12, 1)),
]
FIRST_MONTHLY_FILE_MONTH = date(2021, 1, 1)
FIRST_XML_MONTH = date(2010, 7, 1)
MONTHS_WITHOUT_REPORT = {date(2013, 10, 1), date(2019, 1, 1), date(2025, 10, 1)}
EARLIEST_RELEASE_DAY = 8
# This many of the latest ingested reports are checked for a corrected repost.
REPOST_CHECK_REPORT_COUNT = 2
# The first page of ESMIS lists at least the reports of this many latest months.
FIRST_PAGE_MONTH_COUNT = 3
MAX_RELEASE_PAGES = 200
MAX_ESMIS_FAILURES = 5


class ReleasePage(NamedTuple):
    """One page of ESMIS's list: the release date of each XML file, and the number of pages."""

    release_dates_by_url: dict[str, date]
    page_count: int


def fetch_reports(
    workspace: Workspace, settings: FetchSettings, today: date
) -> Iterator[IngestResult]:
    """Fetch the missing reports from both hosts.

    One host's failure is a skipped result. It is an error if both hosts fail, if the workspace has
    no report, or if ESMIS fails while the latest report that can have been released is missing.
    """
    ingested_months = load_release_dates(workspace, read_registry(workspace)).keys()
    history_months = _list_report_months(FIRST_XML_MONTH, today)[:-FIRST_PAGE_MONTH_COUNT]
    max_page_count = 1 if ingested_months >= set(history_months) else MAX_RELEASE_PAGES
    csv_errors: list[DownloadError] = []
    esmis_errors: list[DownloadError] = []
    try:
        yield from _fetch_csv_reports(workspace, settings, today)
    except DownloadError as error:
        csv_errors.append(error)
    for outcome in _fetch_xml_reports(workspace, settings, max_page_count):
        if isinstance(outcome, IngestResult):
            yield outcome
            continue
        esmis_errors.append(outcome)
        if isinstance(outcome, HostUnavailableError) or len(esmis_errors) == MAX_ESMIS_FAILURES:
            break

    message = " ".join(map(str, csv_errors + esmis_errors))
    release_dates = load_release_dates(workspace, read_registry(workspace))
    if not release_dates or (csv_errors and esmis_errors):
        raise DownloadError(message or "Neither host lists a report.")
    cutoff_date = today - timedelta(days=EARLIEST_RELEASE_DAY - 1)
    latest_month = _list_report_months(FIRST_XML_MONTH, cutoff_date)[-1]
    if esmis_errors and latest_month not in release_dates:
        raise DownloadError(f"The report of {latest_month:%Y-%m} is not ingested. {message}")
    if message:
        yield IngestResult("wasde", "skipped", reason=f"One of the two hosts failed. {message}")


def _list_report_months(first_month: date, last_date: date) -> list[date]:
    years = range(first_month.year, last_date.year + 1)
    months = {date(year, month, 1) for year in years for month in range(1, 13)}
    return sorted(
        month for month in months - MONTHS_WITHOUT_REPORT if first_month <= month <= last_date
    )


def _fetch_csv_reports(
    workspace: Workspace, settings: FetchSettings, today: date
) -> Iterator[IngestResult]:
    """Fetch the CSV files, archives and reposts that are published and not yet ingested."""
    registry = read_registry(workspace)
    release_dates = load_release_dates(workspace, registry, CSV_LAYOUT)
    ingested_names = {source_file.original_name for source_file in registry}
    for candidate_names in _list_csv_candidates(today, release_dates):
        if ingested_names.isdisjoint(candidate_names) and (
            input_file := _download_first_existing(settings, candidate_names)
        ):
            yield from ingest_download(workspace, input_file)


def _list_csv_candidates(today: date, release_dates: Mapping[date, date]) -> Iterator[list[str]]:
    """Yield the possible names of each file to request, in order of preference."""
    for first_month, last_month in ARCHIVE_MONTH_RANGES:
        if first_month not in release_dates or last_month not in release_dates:
            yield [f"{FILE_NAME_PREFIX}{first_month:%Y-%m}-to-{last_month:%Y-%m}.zip"]
    latest_months = sorted(release_dates)[-REPOST_CHECK_REPORT_COUNT:]
    for month in _list_report_months(FIRST_MONTHLY_FILE_MONTH, today):
        stem = f"{FILE_NAME_PREFIX}{month:%Y-%m}"
        if month not in release_dates:
            yield [f"{stem}-V2.csv", f"{stem}.csv"]
        elif month in latest_months:
            yield [f"{stem}-V2.csv"]


def _download_first_existing(settings: FetchSettings, names: list[str]) -> InputFile | None:
    for name in names:
        with suppress(NotFoundError):
            return download_file(f"{settings.wasde_csv_url.rstrip('/')}/{name}", settings)
    return None


def _fetch_xml_reports(
    workspace: Workspace, settings: FetchSettings, max_page_count: int
) -> Iterator[IngestResult | DownloadError]:
    """Ingest each page's reports before requesting the next page, and yield errors as values.

    A report is fetched if its month has no CSV, or if the CSV has a later date: that of a repost.
    """
    registry = read_registry(workspace)
    release_dates = load_release_dates(workspace, registry, CSV_LAYOUT)
    visited_urls = {source_file.origin for source_file in registry}
    page_count = 1
    for page_index in range(max_page_count):
        if page_index >= page_count:
            return
        try:
            dates_by_url, page_count = _download_release_page(settings, page_index)
        except DownloadError as error:
            yield error
            continue
        newest_first = sorted(dates_by_url.items(), key=lambda item: item[1], reverse=True)
        for url, release_date in newest_first:
            csv_date = release_dates.get(release_date.replace(day=1), date.max)
            if url in visited_urls or csv_date <= release_date:
                continue
            visited_urls.add(url)
            try:
                input_file = download_file(url, settings, ReadOptions(release_date=release_date))
                yield from ingest_download(workspace, input_file)
            except DownloadError as error:
                yield error


def _download_release_page(settings: FetchSettings, page_index: int) -> ReleasePage:
    page_url = f"{settings.esmis_url}?page={page_index}"
    release_dates_by_url: dict[str, date] = {}
    try:
        page = json.loads(download_bytes(page_url, settings))
        for release in page["results"]:
            for file_url in release["files"] or []:
                if file_url.lower().endswith(".xml"):
                    release_date = date.fromisoformat(release["release_datetime"][:10])
                    release_dates_by_url.setdefault(urljoin(page_url, file_url), release_date)
        return ReleasePage(release_dates_by_url, int(page["pager"]["total_pages"]))
    except ValueError, LookupError, TypeError, AttributeError:
        raise DownloadError(f"{page_url} did not return a JSON list of releases.") from None
