"""The display of dbt's JSON log outside a terminal."""

import json

from carryout_app.cli.build_log import DISK_FULL_MESSAGE, print_build_log


def make_event(name, level="info", msg="", **data):
    return json.dumps({"info": {"name": name, "level": level, "msg": msg}, "data": data}) + "\n"


def test_build_log_prints_only_progress_errors_and_messages(capsys):
    start_event = make_event(
        "LogStartLine", msg="START", total=30, node_info={"node_name": "prices"}
    )
    print_build_log(
        [
            "Waiting for another build\n",
            make_event("MainReportVersion", msg="Running with dbt"),
            *[start_event, make_event("LogModelResult", msg="OK")] * 30,
            make_event("AdapterEventInfo", base_msg="int_driver_fits: 1 of 9 done"),
            make_event("RunResultError", "error", "No column [red]x"),
            make_event("JinjaLogInfo", msg="Nothing was published"),
        ]
    )
    assert capsys.readouterr().out.splitlines() == [
        "Waiting for another build",
        "  25 of 30 steps done",
        "  int_driver_fits: 1 of 9 done",
        "No column [red]x",
        "Nothing was published",
    ]


def test_build_log_reports_full_disk_once(capsys):
    error_event = make_event(
        "MainStackTrace", "error", "Traceback: [Errno 28] No space left on device"
    )
    print_build_log([error_event, error_event])
    assert capsys.readouterr() == ("", f"{DISK_FULL_MESSAGE}\n")
