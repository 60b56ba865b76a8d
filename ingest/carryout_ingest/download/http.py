"""HTTP downloads with timeouts, bounded retries and a size limit."""

import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import PurePosixPath
from urllib.parse import quote_plus, unquote, urlsplit

import httpx
import stamina

from carryout_ingest.errors import InputError
from carryout_ingest.limits import check_limit
from carryout_ingest.options import DEFAULT_READ_OPTIONS, ReadOptions
from carryout_ingest.storage.inputs import InputFile
from carryout_workspace.errors import UserError
from carryout_workspace.settings.studies import FetchSettings

MAX_ATTEMPTS = 3
MAX_RETRY_DELAY_SECONDS = 60
# `timeout_seconds` limits each read. This multiple of it limits the whole response.
DEADLINE_TIMEOUT_MULTIPLE = 20
# FRED is reported to stall on a User-Agent that does not start with a known product token.
USER_AGENT = f"python-httpx/{httpx.__version__} carryout/{version('carryout')}"

# The default hook would print "stamina.retry_scheduled" to stderr.
stamina.instrumentation.set_on_retry_hooks([])


class DownloadError(UserError):
    """A host returned no usable response."""


class NotFoundError(DownloadError):
    """The host responded that the requested file or ticker does not exist."""


class HostUnavailableError(DownloadError):
    """The host is unreachable or rate-limits this client, so further requests would also fail."""


class BadRequestError(DownloadError):
    """The host responded with HTTP 400. `body` is the response's text, without the API key."""

    def __init__(self, message: str, body: str) -> None:
        super().__init__(message)
        self.body = body


def download_file(
    url: str,
    settings: FetchSettings,
    options: ReadOptions = DEFAULT_READ_OPTIONS,
    name: str | None = None,
) -> InputFile:
    """Download `url` as an input file. `name` defaults to the last segment of the URL's path."""
    name = name or PurePosixPath(unquote(urlsplit(url).path).replace("\\", "/")).name
    return InputFile(name.strip(".") or "download", url, download_bytes(url, settings), options)


def download_bytes(url: str, settings: FetchSettings, api_key: str | None = None) -> bytes:
    """Return the response body, retrying after a 429, a 5xx, a timeout or a dropped connection.

    `api_key` is sent as the query parameter `api_key`, and appears in no error.
    """
    request_body = add_retries(_request_body, settings, _decide_retry)
    try:
        return request_body(url, settings.timeout_seconds, api_key)
    except (httpx.HTTPError, httpx.InvalidURL, InputError) as error:
        if isinstance(error, httpx.HTTPStatusError):
            outcome = f"returned HTTP {error.response.status_code} {error.response.reason_phrase}"
        else:
            cause = error.reason if isinstance(error, InputError) else str(error)
            outcome = f"failed ({cause.rstrip('.') or type(error).__name__})"
        message = f"The request for {url} {_redact_key(outcome, api_key)}."
        raise _select_error_type(error)(message) from None


def add_retries[**P, R](
    request: Callable[P, R],
    settings: FetchSettings,
    decide_retry: Callable[[BaseException], bool | float],
) -> Callable[P, R]:
    """Wrap `request` to make up to MAX_ATTEMPTS attempts, with exponential backoff."""
    return stamina.retry(
        on=decide_retry,
        attempts=MAX_ATTEMPTS,
        timeout=None,
        wait_initial=settings.retry_wait_seconds,
        wait_max=MAX_RETRY_DELAY_SECONDS,
        wait_jitter=0,
    )(request)


def _decide_retry(error: BaseException) -> bool | float:
    """Return whether to retry after `error`, or the delay in seconds that Retry-After requests."""
    if not isinstance(error, httpx.HTTPStatusError):
        return isinstance(error, httpx.HTTPError)
    response = error.response
    if response.status_code < 500 and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
        return False
    retry_after = response.headers.get("Retry-After", "")
    if not retry_after.isdecimal():
        return True
    delay_seconds = float(retry_after)
    return delay_seconds if delay_seconds <= MAX_RETRY_DELAY_SECONDS else False


def _select_error_type(error: Exception) -> type[DownloadError]:
    status_code = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
    is_unreachable = isinstance(error, httpx.TimeoutException | httpx.NetworkError)
    if is_unreachable or status_code == httpx.codes.TOO_MANY_REQUESTS:
        return HostUnavailableError
    return NotFoundError if status_code == httpx.codes.NOT_FOUND else DownloadError


def _request_body(url: str, timeout_seconds: float, api_key: str | None) -> bytes:
    request_url = httpx.URL(url).copy_add_param("api_key", api_key) if api_key else url
    deadline_seconds = DEADLINE_TIMEOUT_MULTIPLE * timeout_seconds
    start_time = time.monotonic()
    body = bytearray()
    with httpx.stream(
        "GET",
        request_url,
        headers={"User-Agent": USER_AGENT},
        timeout=timeout_seconds,
        follow_redirects=True,
    ) as response:
        is_bad_request = response.status_code == httpx.codes.BAD_REQUEST
        if not is_bad_request:
            response.raise_for_status()
        for chunk in response.iter_bytes():
            body += chunk
            check_limit("bytes", len(body))
            if time.monotonic() - start_time > deadline_seconds:
                raise httpx.ReadTimeout(f"the response took more than {deadline_seconds:g} s")
    if is_bad_request:
        message = f"The request for {url} returned HTTP 400 Bad Request."
        raise BadRequestError(message, _redact_key(body.decode(errors="replace"), api_key))
    return bytes(body)


def _redact_key(text: str, api_key: str | None) -> str:
    """Mask `api_key`, which a host or a proxy can echo, with or without URL encoding."""
    if not api_key:
        return text
    return text.replace(api_key, "***").replace(quote_plus(api_key), "***")
