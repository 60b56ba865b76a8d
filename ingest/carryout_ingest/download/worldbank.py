"""The World Bank's Pink Sheet. Each download is the whole monthly history."""

import html
import re
from urllib.parse import urljoin

from carryout_ingest.download.http import DownloadError, download_bytes, download_file
from carryout_ingest.storage.inputs import InputFile
from carryout_workspace.settings.studies import FetchSettings

WORKBOOK_LINK_PATTERN = re.compile(
    r"""["']([^"'<>\s]*CMO-Historical-Data-Monthly[^"'<>\s]*)["']""", re.IGNORECASE
)


def download_pink_sheet(settings: FetchSettings) -> InputFile:
    """Download the workbook that the index page links to. Earlier URLs still serve stale data."""
    page_url = settings.pink_sheet_url
    page = download_bytes(page_url, settings).decode(errors="replace")
    link_match = WORKBOOK_LINK_PATTERN.search(page)
    if not link_match:
        raise DownloadError(f"{page_url} has no link to the monthly prices.")
    return download_file(urljoin(page_url, html.unescape(link_match[1])), settings)
