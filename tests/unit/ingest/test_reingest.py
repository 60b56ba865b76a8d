"""Ingesting a directory again, and the versions and revisions of one file."""

import random
import re
from datetime import date, timedelta

import pytest

from carryout_ingest.pipeline import ingest_files, prune_originals, remove_sources
from carryout_ingest.storage.registry import get_registry_path, read_registry, write_registry
from carryout_workspace.errors import UserError
from tests.helpers.ingestion import METALS_CSV, ingest_paths, sum_by_instrument
from tests.helpers.input_files import make_wasde_xml, make_workbook, make_zip_archive

GROWN_METALS_CSV = METALS_CSV + "2024-01-19,1,5\n"


def make_series_csv(values, first_day=0, header="date,Gold"):
    """Return daily values that start `first_day` days after 13 January 2020."""
    start_date = date(2020, 1, 13) + timedelta(first_day)
    rows = [f"{start_date + timedelta(day)},{value}" for day, value in enumerate(values)]
    return "\n".join([header, *rows, ""])


def advance_one_day(workspace):
    """Move every ingest time one day into the past."""
    registry = [
        entry.model_copy(update={"ingested_at": entry.ingested_at - timedelta(1)})
        for entry in read_registry(workspace)
    ]
    write_registry(workspace, registry)


@pytest.mark.parametrize(("new_rows", "expected_sum"), [("", 1.5), ('2024-01-17,"2,250"\n', 3.75)])
@pytest.mark.parametrize("options", [{}, {"date_order": "ymd"}])
def test_directory_ingest_retains_options(workspace, write_input, new_rows, expected_sum, options):
    content = 'date,Fuel\n2024-01-16,"1,500"\n'
    ingest_paths(workspace, write_input("fuel.csv", content), decimal="comma", group="eu")
    ingest_paths(workspace, write_input("fuel.csv", content + new_rows).parent, **options)
    assert sum_by_instrument(workspace) == {"eu/Fuel": expected_sum}


def test_directory_ingest_overrides_only_passed_options(workspace, write_input):
    path = write_input("x.csv", 'Date,Open,Close\n2024-01-16,"1,500","2,500"\n')
    ingest_paths(workspace, path, decimal="comma", column="Close")
    assert ingest_paths(workspace, path.parent, column="Open") == ["replaced"]
    assert sum_by_instrument(workspace) == {"x": 1.5}


def test_directory_ingest_continues_each_reading(workspace, write_input):
    sheets = {name: [["date", name], ["2024-01-16", 1]] for name in "ABC"}
    path = write_input("book.xlsx", make_workbook(**sheets))
    ingest_paths(workspace, path, sheet="A")
    ingest_paths(workspace, path, sheet="B")
    grown_sheets = {name: [*rows, ["2024-01-17", 2]] for name, rows in sheets.items()}
    ingest_paths(workspace, write_input("book.xlsx", make_workbook(**grown_sheets)).parent)
    assert sum_by_instrument(workspace) == {"A": 3, "B": 3}


@pytest.mark.parametrize("is_grown", [False, True])
@pytest.mark.parametrize(
    ("targets", "expected_instruments"),
    [(["Gold"], {"Tin"}), (["Gold", "Tin"], set()), (["metals.csv"], set()), (["*.csv"], set())],
)
@pytest.mark.parametrize("name", ["metals.csv", "archive.zip"])
def test_directory_ingest_retains_removals(
    workspace, write_input, name, targets, expected_instruments, is_grown
):
    def write_version(text):
        is_archive = name.endswith("zip")
        return write_input(name, make_zip_archive({"metals.csv": text}) if is_archive else text)

    directory = write_version(METALS_CSV).parent
    ingest_paths(workspace, directory)
    remove_sources(workspace, targets)
    if is_grown:
        write_version(GROWN_METALS_CSV)
    assert "rejected" not in ingest_paths(workspace, directory)
    assert set(sum_by_instrument(workspace)) == expected_instruments


def test_directory_ingest_retains_removal_after_move(workspace, write_input, tmp_path):
    directory = write_input("metals.csv", METALS_CSV).parent
    ingest_paths(workspace, directory)
    remove_sources(workspace, ["metals.csv"])
    assert ingest_paths(workspace, directory.rename(tmp_path / "moved")) == ["skipped"]


def test_directory_ingest_updates_restored_file(workspace, write_input):
    path = write_input("metals.csv", METALS_CSV)
    ingest_paths(workspace, path)
    remove_sources(workspace, ["metals.csv"])
    ingest_paths(workspace, path)
    ingest_paths(workspace, write_input("metals.csv", GROWN_METALS_CSV).parent)
    assert sum_by_instrument(workspace) == {"Gold": 4, "Tin": 20}


def test_removed_directory_is_restored_by_its_path_but_not_its_parent(workspace, write_input):
    directory = write_input("spot/metals.csv", METALS_CSV).parent
    ingest_paths(workspace, directory)
    remove_sources(workspace, [str(directory)])
    assert ingest_paths(workspace, directory.parent) == ["skipped"]
    assert ingest_paths(workspace, directory) == ["ingested"]


def test_directory_ingest_does_not_restore_abandoned_group(workspace, write_input):
    directory = write_input("metals.csv", METALS_CSV).parent
    ingest_paths(workspace, directory, group="typo")
    remove_sources(workspace, ["typo/*"])
    ingest_paths(workspace, directory, group="spot")
    write_input("metals.csv", "date,Gold,Tin,Lead\n2024-01-19,1,5,7\n")
    ingest_paths(workspace, directory)
    assert sum_by_instrument(workspace) == {"spot/Gold": 4, "spot/Tin": 20, "spot/Lead": 7}


def test_directory_ingest_does_not_revert_corrected_copy(workspace, write_input):
    path = write_input("metals.csv", METALS_CSV)
    ingest_paths(workspace, path)
    ingest_paths(workspace, write_input("fixed/metals.csv", METALS_CSV.replace("17,1", "17,2")))
    assert ingest_paths(workspace, path.parent) == ["unchanged", "skipped"]
    assert sum_by_instrument(workspace)["Gold"] == 4


@pytest.mark.parametrize(("values", "expected"), [([1, 2, 3], "replaced"), ([7, 8], "rejected")])
def test_directory_ingest_reuses_name_only_for_same_series(
    workspace, write_input, values, expected
):
    path = write_input("export.csv", make_series_csv([1, 2], header="Date,Close"))
    ingest_paths(workspace, path, name="Gold")
    write_input("export.csv", make_series_csv(values, header="Date,Close"))
    assert ingest_paths(workspace, path.parent) == [expected]


def test_directory_ingest_does_not_reuse_release_date(workspace, write_input):
    path = write_input("report.xml", make_wasde_xml())
    ingest_paths(workspace, path, release_date=date(2021, 3, 9))
    write_input("report.xml", make_wasde_xml("April 2021"))
    [result] = ingest_files(workspace, [path.parent])
    assert result.status == "rejected"
    assert "--release-date" in result.reason


def test_explicit_ingest_reports_reset_option(workspace, write_input):
    path = write_input("metals.csv", METALS_CSV)
    ingest_paths(workspace, path, date_order="ymd")
    [result] = ingest_files(workspace, [path])
    assert "--date-order ymd" in result.notes[0]


@pytest.mark.parametrize("seed", range(5))
def test_directory_ingest_equals_last_explicit_state(workspace, write_input, seed):
    generator = random.Random(seed)
    day_count, expected_instruments = 2, {"Gold", "Tin"}
    path = write_input("metals.csv", make_series_csv(["1,1"] * day_count, header="date,Gold,Tin"))
    ingest_paths(workspace, path)
    for action in generator.choices(["grow", "remove", "restore"], k=6):
        if action == "grow":
            day_count += 1
            path.write_text(make_series_csv(["1,1"] * day_count, header="date,Gold,Tin"))
        elif action == "restore":
            ingest_paths(workspace, path)
            expected_instruments = {"Gold", "Tin"}
        elif expected_instruments:
            target = generator.choice(["metals.csv", *sorted(expected_instruments)])
            remove_sources(workspace, [target])
            expected_instruments -= {"Gold", "Tin"} if target == "metals.csv" else {target}
        ingest_paths(workspace, path.parent)
        assert sum_by_instrument(workspace) == dict.fromkeys(expected_instruments, day_count)


@pytest.mark.parametrize(
    ("values", "first_day", "expected_status"),
    [
        pytest.param([1] * 37, 0, "replaced", id="last dates deleted"),
        pytest.param([1] * 37, 3, "replaced", id="first dates deleted"),
        pytest.param([2] + [1] * 24, 0, "replaced", id="corrected and shortened"),
        pytest.param([1] * 40, 1, "ingested", id="rolling window"),
        pytest.param([1] * 25, 15, "ingested", id="shorter export"),
        pytest.param([1] * 25, 0, "ingested", id="truncated export"),
        pytest.param([2], 5, "ingested", id="one row"),
    ],
)
def test_overwritten_file_replaces_only_what_it_corrects(
    workspace, write_input, values, first_day, expected_status
):
    ingest_paths(workspace, write_input("gold.csv", make_series_csv([1] * 40)))
    path = write_input("gold.csv", make_series_csv(values, first_day))
    assert ingest_paths(workspace, path) == [expected_status]


def test_ambiguous_overwrite_names_retained_version(workspace, write_input):
    ingest_paths(workspace, write_input("gold.csv", make_series_csv([1] * 40)))
    [result] = ingest_files(workspace, [write_input("gold.csv", make_series_csv([1] * 15))])
    assert f"carryout remove {read_registry(workspace)[0].file_id}" in result.notes[0]


def test_reverted_file_becomes_latest_version(workspace, write_input):
    for value in [1, 2, 1]:
        ingest_paths(workspace, write_input("gold.csv", make_series_csv([value])))
        if value == 2:
            first_id, second_id = (entry.file_id for entry in read_registry(workspace))
    assert [entry.file_id for entry in read_registry(workspace)] == [second_id, first_id]


@pytest.fixture
def daily_path(workspace, write_input):
    """Overwrite and ingest one path three times. The last version repeats the second's date."""
    for day, value in [(0, 1), (1, 10), (1, 100)]:
        path = write_input("daily.csv", make_series_csv([value], day))
        ingest_paths(workspace, path)
    return path


@pytest.mark.parametrize("is_path", [False, True])
def test_remove_sources_lists_versions_of_ambiguous_file(workspace, daily_path, is_path):
    with pytest.raises(UserError, match="3 versions") as error_info:
        remove_sources(workspace, [str(daily_path) if is_path else daily_path.name])
    listed_ids = re.findall(r"^  (\w+)", str(error_info.value), re.MULTILINE)
    assert listed_ids == [entry.file_id for entry in read_registry(workspace)]


def test_remove_sources_removes_one_version_by_id(workspace, daily_path):
    remove_sources(workspace, [read_registry(workspace)[-1].file_id])
    assert ingest_paths(workspace, daily_path.parent) == ["skipped"]
    daily_path.write_text(make_series_csv([1000], 2))
    ingest_paths(workspace, daily_path.parent)
    assert sum_by_instrument(workspace) == {"Gold": 1011}


@pytest.mark.parametrize(("target", "all_versions"), [("daily.csv", True), ("*.csv", False)])
def test_remove_sources_removes_all_versions(workspace, daily_path, target, all_versions):
    remove_sources(workspace, [target], all_versions=all_versions)
    assert read_registry(workspace) == []


def ingest_fred_copies(workspace, write_input, copies):
    """Ingest each list of values on a new day, and return the statuses."""
    statuses = []
    for values in copies:
        path = write_input("RATE.csv", make_series_csv(values, header="observation_date,RATE"))
        statuses += ingest_paths(workspace, path)
        advance_one_day(workspace)
    return statuses


@pytest.mark.parametrize(
    ("copies", "expected_sum"),
    [
        pytest.param([[1, 2], [1, 2, 4]], 7, id="unrevised"),
        pytest.param([[1, 2], [1, 3]], 3 + 4, id="revised"),
        pytest.param([[1, 2], [1, 3], [1, 3, 5], [1, 3, 5, 7]], 3 + 4 + 16, id="revision's date"),
        pytest.param([[1, 2], [1, 3], [1, 2, 5]], 3 + 4 + 8, id="revision reverted"),
    ],
)
def test_ingest_retains_publisher_revisions(workspace, write_input, copies, expected_sum):
    ingest_fred_copies(workspace, write_input, copies)
    assert sum_by_instrument(workspace) == {"fred/RATE": expected_sum}


def test_ingest_replaces_same_day_revision(workspace, write_input):
    for values in [[1, 2], [1, 3]]:
        content = make_series_csv(values, header="observation_date,RATE")
        ingest_paths(workspace, write_input("RATE.csv", content))
    assert sum_by_instrument(workspace) == {"fred/RATE": 4}


def test_ingest_replaces_user_file_corrected_on_later_day(workspace, write_input):
    ingest_paths(workspace, write_input("gold.csv", make_series_csv([1, 2])))
    advance_one_day(workspace)
    assert ingest_paths(workspace, write_input("gold.csv", make_series_csv([1, 3]))) == ["replaced"]


def test_remove_sources_removes_all_revisions_by_name(workspace, write_input):
    ingest_fred_copies(workspace, write_input, [[1, 2], [1, 3]])
    remove_sources(workspace, ["RATE.csv"])
    assert read_registry(workspace) == []


def test_prune_originals_deletes_only_unreferenced_files(workspace, write_input):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    ingest_paths(workspace, write_input("metals.csv", GROWN_METALS_CSV))
    (workspace.originals_directory / "notes").mkdir()
    assert prune_originals(workspace) == [len(METALS_CSV)]
    [original_path] = workspace.originals_directory.glob("*/*.csv")
    assert original_path.read_text() == GROWN_METALS_CSV
    assert (workspace.originals_directory / "notes").exists()


def test_prune_originals_requires_registry(workspace, write_input):
    ingest_paths(workspace, write_input("metals.csv", METALS_CSV))
    get_registry_path(workspace).unlink()
    with pytest.raises(UserError, match="nothing was pruned"):
        prune_originals(workspace)
