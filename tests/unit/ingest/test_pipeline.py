"""Ingesting, replacing and removing files, and refilling the parse cache."""

import errno
import itertools
import os
import shutil
from datetime import date
from pathlib import Path

import pytest
from typer.testing import CliRunner

from carryout_app.cli import app
from carryout_ingest import limits
from carryout_ingest.pipeline import ingest_files, remove_sources
from carryout_ingest.storage.registry import read_registry
from carryout_workspace.errors import UserError
from tests.helpers.ingestion import METALS_CSV, ingest_paths, sum_by_instrument
from tests.helpers.input_files import (
    make_parquet,
    make_wasde_csv,
    make_wasde_xml,
    make_workbook,
    make_zip_archive,
)


def test_ingest_directory_reports_status_per_file(workspace, write_input):
    directory = write_input("metals.csv", METALS_CSV).parent
    write_input("copy/metals.csv", METALS_CSV)
    ambiguous_path = write_input("bad.csv", "date,x\n01/02/2024,1\n03/02/2024,2\n")
    members = {"a/ZCZ24.csv": "Date,Last\n2024-01-16,450", "__MACOSX/._a": "x"}
    write_input("old.zip", make_zip_archive(members))
    for name in ["chart.png", "README.txt", "~$metals.xlsx", ".DS_Store"]:
        write_input(name, "not data")
    result = CliRunner().invoke(app, ["ingest", str(directory), "--home", str(workspace.home)])
    assert result.exit_code == 1
    [error_line] = result.stderr.strip().splitlines()
    assert error_line.startswith(f"{ambiguous_path}: ")
    assert "01/02/2024" in error_line
    assert "column Last; 1 contract (corn Z2024), 1 row" in result.stdout
    assert "2 skipped, 1 rejected, 2 ingested, 1 unchanged" in result.stdout
    assert sum_by_instrument(workspace) == {"Gold": 3, "Tin": 15, "corn Z2024": 450}


def test_ingest_rejects_paths_without_input_files(workspace, write_input, tmp_path):
    (tmp_path / "empty").mkdir()
    empty_archive = write_input("a.zip", make_zip_archive({}))
    paths = [tmp_path / "missing.csv", tmp_path / "empty", empty_archive, workspace.home]
    assert ingest_paths(workspace, *paths) == ["rejected"] * 4


def test_ingest_is_idempotent(workspace, write_input):
    path = write_input("metals.csv", METALS_CSV)
    ingest_paths(workspace, path)
    expected_registry = read_registry(workspace)
    assert ingest_paths(workspace, path) == ["unchanged"]
    assert read_registry(workspace) == expected_registry


@pytest.mark.parametrize("name", ["metals.csv", "fixed/metals.csv"])
def test_ingest_replaces_file_with_corrected_copy(workspace, write_input, name):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    assert sum_by_instrument(workspace)["Gold"] == 3
    corrected_path = write_input(name, METALS_CSV.replace("17,1,5", "17,,6"))
    assert ingest_paths(workspace, corrected_path) == ["replaced"]
    assert sum_by_instrument(workspace) == {"Gold": 2, "Tin": 16}


@pytest.mark.parametrize(
    "second_export",
    [METALS_CSV.replace("16", "19"), METALS_CSV.replace("Gold,Tin", "Lead,Zinc")],
    ids=["later dates", "other series"],
)
def test_ingest_retains_different_export_with_same_name(workspace, write_input, second_export):
    ingest_paths(workspace, write_input("download.csv", METALS_CSV))
    assert ingest_paths(workspace, write_input("download.csv", second_export)) == ["ingested"]
    assert sum(sum_by_instrument(workspace).values()) == 36


def test_ingest_replaces_file_when_options_change(workspace, write_input):
    path = write_input("ACME.csv", "Date,Close,Adj Close\n2024-01-16,2,1\n")
    ingest_paths(workspace, path)
    assert ingest_paths(workspace, path, column="Close") == ["replaced"]
    assert sum_by_instrument(workspace) == {"ACME": 2}


def test_ingest_takes_xml_release_date_from_another_file(workspace, write_input):
    xml_path = write_input("a.xml", make_wasde_xml())
    csv_path = write_input("b.csv", make_wasde_csv("2021-03-09"))
    assert ingest_paths(workspace, xml_path) == ["rejected"]
    assert ingest_paths(workspace, xml_path, csv_path) == ["ingested"] * 2
    assert read_registry(workspace)[-1].options.release_date == date(2021, 3, 9)
    assert ingest_paths(workspace, xml_path) == ["unchanged"]


@pytest.mark.parametrize(
    ("target", "remaining_instruments"),
    [
        ("metals.csv", {"corn Z2024"}),
        ("Gold", {"Tin", "corn Z2024"}),
        ("corn Z2024", {"Gold", "Tin"}),
        ("ZCZ24", {"Gold", "Tin"}),
        ("*.csv", set()),
    ],
)
def test_remove_sources_excludes_target_until_file_is_named(
    workspace, write_input, target, remaining_instruments
):
    paths = [
        write_input("metals.csv", METALS_CSV),
        write_input("corn.csv", "date,ZCZ24\n2024-01-16,450"),
    ]
    ingest_paths(workspace, *paths)
    remove_sources(workspace, [target])
    assert set(sum_by_instrument(workspace)) == remaining_instruments
    ingest_paths(workspace, *paths)
    assert sum_by_instrument(workspace) == {"Gold": 3, "Tin": 15, "corn Z2024": 450}


def test_remove_sources_is_atomic(workspace, write_input):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    with pytest.raises(UserError, match="matches 'Lead'"):
        remove_sources(workspace, ["Gold", "Lead"])
    assert "Gold" in sum_by_instrument(workspace)


def test_parse_cache_is_rebuilt_from_originals(workspace, write_input):
    path = write_input("metals.zip", make_zip_archive({"metals.csv": METALS_CSV}))
    ingest_paths(workspace, path, group="spot")
    path.unlink()
    shutil.rmtree(workspace.work_directory)
    workspace.create()
    assert sum_by_instrument(workspace) == {"spot/Gold": 3, "spot/Tin": 15}


def test_ingest_restores_missing_original(workspace, write_input):
    path = write_input("metals.csv", METALS_CSV)
    ingest_paths(workspace, path)
    read_registry(workspace)[0].get_original_path(workspace).unlink()
    shutil.rmtree(workspace.work_directory / "parsed")
    file_id = read_registry(workspace)[0].file_id
    with pytest.raises(UserError, match=f"does not exist.*carryout remove {file_id}"):
        sum_by_instrument(workspace)
    ingest_paths(workspace, path)
    assert sum_by_instrument(workspace) == {"Gold": 3, "Tin": 15}


def limit_write_count(monkeypatch, allowed_count):
    """Make Path.write_bytes write half of its content and raise ENOSPC after `allowed_count`."""
    monkeypatch.undo()
    write_bytes, write_counter = Path.write_bytes, itertools.count()

    def write_or_fail(path, content):
        if next(write_counter) < allowed_count:
            return write_bytes(path, content)
        write_bytes(path, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", write_or_fail)


def test_ingest_is_atomic_when_disk_fills_at_any_write(workspace, write_input, monkeypatch):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    paths = [
        write_input("metals.csv", METALS_CSV.replace(",5", ",6")),
        write_input("x.csv", "date,x\n2024,1"),
    ]
    for allowed_count in itertools.count():
        limit_write_count(monkeypatch, allowed_count)
        try:
            ingest_paths(workspace, *paths)
            break
        except OSError:
            assert sum_by_instrument(workspace) == {"Gold": 3, "Tin": 15}
    assert allowed_count > 4
    monkeypatch.undo()
    shutil.rmtree(workspace.work_directory / "parsed")
    assert sum_by_instrument(workspace) == {"Gold": 3, "Tin": 18, "x": 1}


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("bytes", METALS_CSV),
        ("cells", METALS_CSV),
        ("cells", make_workbook(Sheet=[["date", "x"], *[[]] * 50, [45307, 1]])),
        ("columns", METALS_CSV),
        ("unpacked bytes", make_zip_archive({"metals.csv": METALS_CSV})),
        ("zip members", make_zip_archive(dict.fromkeys("abc", METALS_CSV))),
        ("unpacked bytes", make_parquet(date=["2024-01-16"], close=[1])),
        ("bytes of text in cells", make_parquet(date=["2024-01-16"], close=[1])),
        ("bytes of text in cells", make_workbook(prices=[["date", "close"], ["2024-01-16", 1]])),
        ("values in XML", make_wasde_xml()),
        ("bytes of XML", make_wasde_xml()),
        ("levels of XML nesting", make_wasde_xml()),
        ("attributes on an XML element and its ancestors", make_wasde_xml()),
    ],
    ids=range(13),
)
def test_ingest_rejects_file_above_limit(workspace, write_input, monkeypatch, limit, content):
    monkeypatch.setitem(limits.LIMITS, limit, 2)
    [result] = ingest_files(workspace, [write_input("file", content)])
    assert result.status == "rejected"
    assert f"2 {limit}" in result.reason


def test_ingest_rejects_zip_member_above_file_limit(workspace, write_input, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "bytes", 1000)
    content = make_zip_archive({"a.csv": "date,close\n" + "2024-01-16,1\n" * 100})
    [result] = ingest_files(workspace, [write_input("file.zip", content)])
    assert "1,000 bytes" in result.reason


def test_ingest_rejects_text_with_wide_header_and_short_rows(workspace, write_input):
    content = "date" + ",price" * 999 + "\n" + "2024-01-16\n" * 20_000
    [result] = ingest_files(workspace, [write_input("file.csv", content)])
    assert "20,001,000 cells" in result.reason
