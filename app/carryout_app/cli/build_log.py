"""Displaying dbt's JSON log as progress, warnings and errors."""

import errno
import json
import os
import sys
from collections.abc import Iterable
from typing import Any

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

# The names of dbt's events. Any other event is printed only if its level is not `info`.
PRINTED_INFO_EVENTS = {"JinjaLogInfo", "StatsLine"}
TASK_PROGRESS_EVENT = "AdapterEventInfo"
NODE_START_EVENT = "LogStartLine"
NODE_END_EVENTS = {"LogModelResult", "LogSeedResult", "LogTestResult", "SkippingDetails"}
NODES_PER_PROGRESS_LINE = 25
DISK_FULL_MESSAGE = "The disk is full. No data was lost: free some space, and build again."


def print_build_log(lines: Iterable[str]) -> None:
    """Display the log as a progress bar, or as periodic lines if stdout is not a terminal."""
    description_column = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), description_column
    with Progress(*columns, transient=True, disable=not sys.stdout.isatty()) as progress:
        progress.add_task("starting dbt", total=None)
        is_disk_full = False
        for line in lines:
            # After ENOSPC, the remaining lines repeat that error with tracebacks.
            is_disk_full |= os.strerror(errno.ENOSPC) in line
            if not is_disk_full:
                _handle_line(progress, line)
    if is_disk_full:
        typer.echo(DISK_FULL_MESSAGE, err=True)


def _handle_line(progress: Progress, line: str) -> None:
    """Handle a dbt event, and print any other line unchanged."""
    try:
        event = json.loads(line)
        info, data = event["info"], event["data"]
    except ValueError, TypeError, KeyError:
        print(line, end="", flush=True)
    else:
        _handle_event(progress, info, data)


def _handle_event(progress: Progress, info: dict[str, Any], data: dict[str, Any]) -> None:
    [task] = progress.tasks
    event_name = info["name"]
    if event_name == NODE_START_EVENT:
        progress.update(task.id, total=data["total"], description=data["node_info"]["node_name"])
    elif event_name in NODE_END_EVENTS:
        progress.advance(task.id)
        if progress.disable and task.completed % NODES_PER_PROGRESS_LINE == 0:
            print(f"  {task.completed} of {task.total} steps done", flush=True)
    elif event_name == TASK_PROGRESS_EVENT:
        progress.update(task.id, description=data["base_msg"])
        if progress.disable:
            print(f"  {data['base_msg']}", flush=True)
    elif (info["level"] != "info" or event_name in PRINTED_INFO_EVENTS) and info["msg"].strip():
        print(info["msg"], flush=True)
