"""Run the jobs, and print a Markdown table of times, ratios and peak memory."""

import argparse
import importlib
import os
import pkgutil
import platform
from collections.abc import Callable

from benchmarks import jobs

JOB_NAMES = [module.name for module in pkgutil.iter_modules(jobs.__path__)]
THREAD_COUNT_VARIABLES = (
    "BENCHMARK_THREADS",
    "LOKY_MAX_CPU_COUNT",
    "NUMBA_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "RAYON_NUM_THREADS",
)
COLUMNS = ("Job", "Input", "Implementation", "Seconds", "Peak MB added", "Ratio", "Target")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"default: {' '.join(JOB_NAMES)}")
    parser.add_argument(
        "--threads", type=int, default=1, help="the thread count of carryout and of its peers"
    )
    parser.add_argument(
        "--clock", choices=["wall", "cpu"], default="wall", help="use cpu on a machine under load"
    )
    options = parser.parse_args()
    if unknown_jobs := set(options.jobs) - set(JOB_NAMES):
        parser.error(f"Unknown jobs: {sorted(unknown_jobs)}. Choose from {JOB_NAMES}.")
    # The libraries read these variables at import time, so their imports must come after this.
    os.environ.update(dict.fromkeys(THREAD_COUNT_VARIABLES, str(options.threads)))
    from benchmarks.harness import CLOCKS
    from tests.helpers.commands import REFERENCE_DATA

    if not REFERENCE_DATA.is_dir():
        print(f"Skipping the real data: CARRYOUT_REFERENCE_DATA={REFERENCE_DATA} does not exist.")
    print(
        f"Python {platform.python_version()}, {options.threads} thread(s), {options.clock} time\n"
    )
    _print_row(*COLUMNS)
    _print_row(*["---"] * len(COLUMNS))
    for job in options.jobs or JOB_NAMES:
        _run_job(job, CLOCKS[options.clock])


def _run_job(job: str, clock: Callable[[], float]) -> None:
    from benchmarks.harness import measure_function

    for case in importlib.import_module(f"benchmarks.jobs.{job}").iter_cases():
        measurement = measure_function(case.run, clock)
        usage = _format_usage(measurement.seconds, measurement.megabytes)
        _print_row(job, case.name, "carryout", *usage, "", "")
        for peer in case.peers:
            peer_measurement = measure_function(peer.run, clock)
            peer.check_results(measurement.result, peer_measurement.result)
            seconds = peer_measurement.seconds / peer.work_fraction
            ratio = seconds / measurement.seconds
            name = peer.name + (
                f", extrapolated from {peer.work_fraction:.1%}" if peer.work_fraction < 1 else ""
            )
            target = (
                f"{peer.target_ratio:g}x{' MISSED' * (ratio < peer.target_ratio)}"
                if peer.target_ratio
                else ""
            )
            usage = _format_usage(seconds, peer_measurement.megabytes)
            _print_row("", "", name, *usage, f"{ratio:.1f}x", target)


def _format_usage(seconds: float, megabytes: float) -> tuple[str, str]:
    return f"{seconds:.3f}", f"{megabytes:.0f}"


def _print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
