"""FRED series. Each download is the whole history of one series."""

import os
from urllib.parse import quote

from carryout_ingest.download import alfred
from carryout_ingest.download.http import download_file
from carryout_ingest.storage.inputs import InputFile
from carryout_workspace.settings.studies import FetchSettings


def download_series(settings: FetchSettings, series_id: str) -> InputFile:
    """Download the vintages of `series_id` if an API key is set, and else its current values."""
    quoted_id = quote(series_id.upper(), safe="")
    csv_prefix, api_prefix = list_origin_prefixes(settings)
    api_key = os.environ.get(alfred.API_KEY_VARIABLE, "").strip()
    if api_key and (content := alfred.download_vintages(settings, series_id.upper(), api_key)):
        return InputFile(f"{quoted_id}_vintages.csv", api_prefix + quoted_id, content)
    return download_file(csv_prefix + quoted_id, settings, name=f"{quoted_id}.csv")


def list_origin_prefixes(settings: FetchSettings) -> tuple[str, str]:
    """Return the URL that precedes a series ID, for the CSV download and for the API."""
    return (
        f"{settings.fred_url}?id=",
        f"{settings.fred_api_url.rstrip('/')}/series/observations?series_id=",
    )
