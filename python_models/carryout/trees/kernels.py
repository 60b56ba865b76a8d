"""Compilation, threading and memory of the numba kernels."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import prod
from typing import Any

import joblib
import numba
import numpy as np
from numpy.typing import NDArray

COMPILE_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "forceinline": True,
    "error_model": "numpy",
    "fastmath": {"contract"},
    # Kernels allocate nothing, so they need no reference counts, which slow down every array view.
    "_nrt": False,
}


def compile_kernel(function: Callable[..., Any]) -> Any:
    """Compile `function` on its first call, and cache the machine code on disk if possible."""
    kernel: Any = numba.njit(function, **COMPILE_OPTIONS)
    # numba raises this if neither the package directory nor the home directory is writable.
    with suppress(RuntimeError):
        kernel.enable_caching()
    return kernel


def allocate_aligned(shape: tuple[int, ...], dtype: type[np.float64 | np.uint64]) -> NDArray[Any]:
    """Allocate zeros at a 64-byte boundary, so that no SIMD vector spans two cache lines."""
    buffer = np.zeros(prod(shape) + 8, dtype)
    start = -buffer.ctypes.data % 64 // 8
    return buffer[start : start + prod(shape)].reshape(shape)


def map_in_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], n_jobs: int | None
) -> list[Result]:
    """Map `function` over `items` in a thread pool, since numba's `parallel=True` can abort dbt."""
    thread_count = joblib.effective_n_jobs(n_jobs)
    if thread_count == 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(thread_count) as executor:
        return list(executor.map(function, items))
