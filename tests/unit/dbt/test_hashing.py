from datetime import date

import numpy as np
import polars as pl
import pytest

from carryout_dbt import hashing
from carryout_dbt.hashing import compute_code_hash, compute_value_hash

SOURCES = {
    "task.py": "from carryout.fit import fit\n",
    "carryout/__init__.py": "",
    "carryout/fit.py": "def fit():\n    from carryout import seeds\n    return seeds.SEED\n",
    "carryout/seeds.py": "from .base import BASE\nSEED = BASE + 1\n",
    "carryout/base.py": "BASE = 0\n",
    "carryout/unused.py": "VALUE = 0\n",
}


@pytest.fixture
def hash_sources(tmp_path_factory, monkeypatch):
    """Return a function that hashes task.py in a new copy of `SOURCES` with some files replaced."""

    def hash_sources(replacements):
        directory = tmp_path_factory.mktemp("sources")
        (directory / "carryout").mkdir()
        for name, source in (SOURCES | replacements).items():
            (directory / name).write_text(source)
        monkeypatch.setattr(hashing, "SOURCE_DIRECTORY", directory)
        return compute_code_hash(directory / "task.py")

    return hash_sources


@pytest.mark.parametrize(
    "replacements",
    [
        {"carryout/base.py": '"""A docstring."""\n\nBASE = (0)  # A comment.\n'},
        {"carryout/fit.py": SOURCES["carryout/fit.py"].replace(":\n", ':\n    """Fit."""\n')},
        {"carryout/unused.py": "VALUE = 1\n"},
    ],
)
def test_code_hash_ignores_comments_docstrings_and_unused_modules(hash_sources, replacements):
    assert hash_sources(replacements) == hash_sources({})


@pytest.mark.parametrize("name", sorted(SOURCES.keys() - {"carryout/unused.py"}))
def test_code_hash_depends_on_every_imported_module(hash_sources, name):
    assert hash_sources({name: SOURCES[name] + "VALUE = 1\n"}) != hash_sources({})


def test_code_hash_depends_on_library_versions(hash_sources, monkeypatch):
    original_hash = hash_sources({})
    monkeypatch.setattr(hashing, "version", lambda name: "0.0")
    assert hash_sources({}) != original_hash


def test_value_hash_distinguishes_similar_values():
    columns = [
        *([1, 2], [2, 1], [1.0, 2.0], [1.0, None], [None, 1.0], [1.0, np.nan], [1.0, 0.0]),
        *(["ab", "c"], ["a", "bc"], ["a", ""], ["a", None]),
        *([[1], [2]], [[1, 2], []], [[1, 2], None], [{"a": 1, "b": 2}], [{"a": 2, "b": 1}]),
    ]
    values = [
        *(None, "None", 1, 1.0, True, "1", ("a", "b"), ("ab",), (("a",), "b"), {"a": "b"}),
        # The repr of these arrays omits the element that differs.
        *(np.zeros(2000), np.eye(1, 2000, 1000)[0], np.zeros((2, 1000))),
        *(pl.DataFrame({name: column}) for column in columns for name in "xy"),
    ]
    assert len({compute_value_hash(value) for value in values}) == len(values)


def test_frame_hash_is_independent_of_memory_layout():
    rows = [
        {"date": date(2020, 1, day), "name": "a long name " * day, "items": [{"value": day / 2}]}
        for day in range(1, 6)
    ]
    rows[2] = dict.fromkeys(rows[0])
    frame = pl.DataFrame(rows)
    chunked = pl.concat([frame[1:3], frame[3:4]], rechunk=False)
    assert compute_value_hash(chunked) == compute_value_hash(pl.DataFrame(rows[1:4]))


def test_value_hash_rejects_unknown_type():
    with pytest.raises(TypeError, match="type object cannot be hashed"):
        compute_value_hash((1, object()))
