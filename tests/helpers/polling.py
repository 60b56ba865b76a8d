"""Polling for a condition that another process or thread makes true."""

import time

POLL_INTERVAL_SECONDS = 0.05


def wait_until(predicate, timeout_seconds):
    """Poll `predicate` until it returns a truthy value, and return that value."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := predicate()):
        if time.monotonic() >= deadline:
            raise TimeoutError(f"{predicate!r} was still false after {timeout_seconds} seconds.")
        time.sleep(POLL_INTERVAL_SECONDS)
    return result
