"""Measurement of the run time and memory of carryout and its peers, on the same inputs."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import psutil

THREAD_COUNT = int(os.environ.get("BENCHMARK_THREADS", 1))
# CPU time includes terminated child processes.
CLOCKS = {"wall": time.perf_counter, "cpu": lambda: time.process_time() + sum(os.times()[2:4])}
MAX_REPEAT_COUNT = 3
TIME_BUDGET_SECONDS = 3
MEMORY_SAMPLE_INTERVAL_SECONDS = 0.05


def assert_close(actual: Any, expected: Any) -> None:
    np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-9)


@dataclass(frozen=True)
class Peer:
    """Another library's implementation of a case.

    Attributes
    ----------
    check_results : callable
        Takes carryout's result and the peer's, and raises AssertionError if they differ.
    target_ratio : float, optional
        The minimum expected ratio of the peer's time to carryout's.
    work_fraction : float
        The fraction of the work that `run` does. The peer's time is divided by it.
    """

    name: str
    run: Callable[[], Any]
    check_results: Callable[[Any, Any], None] = assert_close
    target_ratio: float | None = None
    work_fraction: float = 1.0


@dataclass(frozen=True)
class Case:
    """One benchmark input, with carryout's implementation and those of its peers."""

    name: str
    run: Callable[[], Any]
    peers: Sequence[Peer] = ()


@dataclass(frozen=True)
class Measurement:
    result: Any
    seconds: float
    megabytes: float


def measure_function(run: Callable[[], Any], clock: Callable[[], float]) -> Measurement:
    """Return the minimum time of up to `MAX_REPEAT_COUNT` calls, to exclude compilation.

    No call starts after `TIME_BUDGET_SECONDS`, so a slow function runs once.
    """
    durations: list[float] = []
    with _sample_memory() as samples:
        while len(durations) < MAX_REPEAT_COUNT and sum(durations) < TIME_BUDGET_SECONDS:
            start = clock()
            result = run()
            durations.append(clock() - start)
    return Measurement(result, min(durations), (max(samples) - samples[0]) / 1e6)


@contextmanager
def _sample_memory() -> Iterator[list[int]]:
    samples, stop_event = [_get_resident_bytes()], threading.Event()

    def sample_until_stopped() -> None:
        while not stop_event.wait(MEMORY_SAMPLE_INTERVAL_SECONDS):
            samples.append(_get_resident_bytes())

    threading.Thread(target=sample_until_stopped, daemon=True).start()
    try:
        yield samples
    finally:
        stop_event.set()
        samples.append(_get_resident_bytes())


def _get_resident_bytes() -> int:
    """Return the total resident set size of this process and its descendants."""
    total_bytes, parent = 0, psutil.Process()
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total_bytes += process.memory_info().rss
    return total_bytes
