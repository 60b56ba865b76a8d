"""The format of ledger.json and the value of file_id, which are both released."""

import json
import os
from datetime import date

import pytest

from carryout_ingest.options import ReadOptions
from carryout_ingest.storage.registry import SourceFile, read_registry, write_registry
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

MINIMAL_ENTRY = {"original_name": "metals.csv", "checksum": "0123456789abcdef" * 4, "origin": "/x"}
FULL_ENTRY = MINIMAL_ENTRY | {
    "member": 'données/é "1"\\\t\x1f\x7f\u2028😀.csv',
    "options": {
        "group": "g",
        "name": "n",
        "contract": "ZCZ24",
        "column": "Close",
        "sheet": "S",
        "date_order": "dmy",
        "decimal": "comma",
        "release_date": "2021-03-09",
    },
    "removed": ["Gold", "Tin"],
}
# The IDs that commit fc4d86d computes for these entries.
MINIMAL_ENTRY_ID = "64a315d95793bad7"
FULL_ENTRY_ID = "47323441f268aa7e"


class ExtendedReadOptions(ReadOptions, frozen=True):
    new_option: bool = False


@pytest.fixture
def registry_path(tmp_path):
    (tmp_path / "originals").mkdir()
    return tmp_path / "originals" / "ledger.json"


@pytest.mark.parametrize(
    ("entry", "expected_id"), [(MINIMAL_ENTRY, MINIMAL_ENTRY_ID), (FULL_ENTRY, FULL_ENTRY_ID)]
)
def test_file_id_equals_released_value(entry, expected_id):
    assert SourceFile(**entry).file_id == expected_id


def test_file_id_ignores_origin():
    assert SourceFile(**MINIMAL_ENTRY | {"origin": "/y"}).file_id == MINIMAL_ENTRY_ID


def test_file_id_includes_new_option_only_when_set():
    unset_file = SourceFile(**MINIMAL_ENTRY, options=ExtendedReadOptions())
    set_file = SourceFile(**MINIMAL_ENTRY, options=ExtendedReadOptions(new_option=True))
    assert unset_file.file_id == MINIMAL_ENTRY_ID
    assert set_file.file_id != MINIMAL_ENTRY_ID


def test_registry_round_trips_released_keys_and_persists_original_mtime(tmp_path, registry_path):
    registry_path.write_text(json.dumps([MINIMAL_ENTRY, FULL_ENTRY]))
    workspace = Workspace(tmp_path)
    source_files = read_registry(workspace)
    assert source_files[1].options.release_date == date(2021, 3, 9)
    original_path = source_files[0].get_original_path(workspace)
    original_path.parent.mkdir()
    original_path.touch()
    os.utime(original_path, (0, 86400))
    write_registry(workspace, source_files)
    assert json.loads(registry_path.read_bytes()) == [
        entry | {"ingested_at": "1970-01-02T00:00:00Z"} for entry in [MINIMAL_ENTRY, FULL_ENTRY]
    ]


def test_read_registry_rejects_corrupt_file(tmp_path, registry_path):
    registry_path.write_text('[{"original_name": ')
    with pytest.raises(UserError, match=r"ledger\.json is corrupt"):
        read_registry(Workspace(tmp_path))
