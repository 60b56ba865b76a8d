"""Every vintage of a FRED series, from FRED's API, as a long-form ALFRED CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import chain
from urllib.parse import urlencode

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from carryout_ingest.download.http import BadRequestError, DownloadError, download_bytes
from carryout_workspace.settings.studies import FetchSettings

API_KEY_VARIABLE = "FRED_API_KEY"
# The API's earliest real-time date. Its latest is `date.max`.
MIN_REALTIME_DATE = date(1776, 7, 4)
# The API rejects a real-time period with over 2,000 vintages.
MAX_VINTAGES_PER_PERIOD = 1_900
PAGE_SIZES = {"vintagedates": 10_000, "observations": 100_000}
NO_VINTAGES_MESSAGE = "does not exist in ALFRED"
_ONE_DAY = timedelta(days=1)


class Observation(BaseModel):
    """The value of `date` from `realtime_start` to `realtime_end`. A missing value is `.`."""

    realtime_start: date
    realtime_end: date
    date: date
    value: str = Field(pattern=r"^[-+.\dEe]+$")


class _Page[T](BaseModel):
    count: int
    items: list[T] = Field(validation_alias=AliasChoices("vintage_dates", "observations"))


class _ErrorBody(BaseModel):
    error_message: str


def download_vintages(settings: FetchSettings, series_id: str, api_key: str) -> bytes | None:
    """Return the CSV of all vintages of `series_id`, or None if ALFRED does not archive it."""

    def download_items[T](
        endpoint: str, page_type: type[_Page[T]], start_date: date, end_date: date
    ) -> list[T]:
        query = {
            "series_id": series_id,
            "file_type": "json",
            "realtime_start": start_date,
            "realtime_end": end_date,
            "limit": PAGE_SIZES[endpoint],
        }
        url = f"{settings.fred_api_url.rstrip('/')}/series/{endpoint}?{urlencode(query)}"
        return _download_pages(url, page_type, settings, api_key)

    try:
        vintage_dates = download_items("vintagedates", _Page[date], MIN_REALTIME_DATE, date.max)
        if not vintage_dates:
            return None
        observations_by_period = [
            download_items("observations", _Page[Observation], *period)
            for period in _split_realtime_periods(sorted(vintage_dates))
        ]
    except BadRequestError as error:
        # An unknown series, a series without vintages and an invalid key are all HTTP 400.
        if NO_VINTAGES_MESSAGE in error.body:
            return None
        raise DownloadError(
            f"FRED's API rejected the request for {series_id}: {_get_error_message(error)} "
            f"Check the series ID and ${API_KEY_VARIABLE}."
        ) from None
    return _format_csv(series_id, _merge_periods(chain.from_iterable(observations_by_period)))


def _download_pages[T](
    url: str, page_type: type[_Page[T]], settings: FetchSettings, api_key: str
) -> list[T]:
    items: list[T] = []
    while True:
        page_url = f"{url}&offset={len(items)}"
        try:
            page = page_type.model_validate_json(download_bytes(page_url, settings, api_key))
        except ValidationError:
            raise DownloadError(f"{page_url} did not return the JSON of FRED's API.") from None
        items += page.items
        if len(items) >= page.count:
            return items
        if not page.items:
            raise DownloadError(f"{page_url} ended after {len(items):,} of {page.count:,} rows.")


def _split_realtime_periods(vintage_dates: list[date]) -> Iterator[tuple[date, date]]:
    """Partition all real-time dates into inclusive periods within the API's vintage limit."""
    boundaries = vintage_dates[MAX_VINTAGES_PER_PERIOD::MAX_VINTAGES_PER_PERIOD]
    end_dates = [boundary - _ONE_DAY for boundary in boundaries]
    return zip([MIN_REALTIME_DATE, *boundaries], [*end_dates, date.max], strict=True)


def _merge_periods(observations: Iterable[Observation]) -> list[Observation]:
    """Join the rows that the API clipped to a request's period, which are not revisions."""
    merged_rows: list[Observation] = []
    for row in sorted(observations, key=lambda row: (row.date, row.realtime_start)):
        previous = merged_rows[-1] if merged_rows else None
        if (
            previous
            and (previous.date, previous.value) == (row.date, row.value)
            and row.realtime_start - previous.realtime_end <= _ONE_DAY
        ):
            previous.realtime_end = row.realtime_end
        else:
            merged_rows.append(row)
    return merged_rows


def _format_csv(series_id: str, observations: list[Observation]) -> bytes:
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, ["series_id", *Observation.model_fields], lineterminator="\n")
    writer.writeheader()
    writer.writerows({"series_id": series_id} | row.model_dump() for row in observations)
    return buffer.getvalue().encode()


def _get_error_message(error: BadRequestError) -> str:
    try:
        return _ErrorBody.model_validate_json(error.body).error_message
    except ValidationError:
        return str(error)
