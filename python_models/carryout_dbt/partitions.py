"""Checksums of a relation per partition, and the rows in which two versions differ.

A relation is partitioned in two ways: by commodity and month, and by study and contract year.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import duckdb

from carryout_workspace.database import quote_identifier, quote_literal

# The group or the start of a partition whose relation has no such column, or whose start is null.
ANY = "*"
ALL_ROWS = "true"
NESTED_TYPES = {"array", "list", "map", "struct", "union"}
# The column that groups the rows, and the column that orders each group.
ORDER_COLUMNS = {"commodity": "date", "study": "contract_year"}

# The keys are "<group column>|<group>|<start>". A null group is empty.
type Checksums = Mapping[str, int]


class Watermarks(NamedTuple):
    """A set of rows: those of each group from its start on. Either can be `ANY`."""

    group_column: str
    starts: Mapping[str, str]

    @classmethod
    def from_pairs(cls, group_column: str, pairs: Iterable[tuple[str, str]]) -> Watermarks:
        """Create the smallest set that contains the rows of each (group, start) pair."""
        # ANY sorts before every date and year, and the last pair of a group is retained.
        return cls(group_column, dict(sorted(pairs, reverse=True)))

    @classmethod
    def from_versions(
        cls, versions: Iterable[tuple[Checksums, Checksums]], columns: Collection[str]
    ) -> Watermarks | None:
        """Create a set that contains every row in which an (old, new) pair of versions differs.

        Its condition names only `columns`. Return None if only the set of all rows qualifies.
        """
        keys = [_split_key(key) for old, new in versions for key, _ in old.items() ^ new.items()]
        candidates = [
            cls.from_pairs(
                group_column,
                (
                    (
                        group if group_column in columns else ANY,
                        start if order_column in columns else ANY,
                    )
                    for key_column, group, start in keys
                    if key_column == group_column
                ),
            )
            for group_column, order_column in ORDER_COLUMNS.items()
        ]
        return min(
            (candidate for candidate in candidates if candidate.starts.get(ANY) != ANY),
            key=lambda candidate: ANY in candidate.starts.values(),
            default=None,
        )

    def extend_to_dependents(self, dependencies: Iterable[tuple[str, str]]) -> Watermarks:
        """Give each (dependent, group) pair's dependent the watermark of its group too."""
        starts = self.starts
        inherited = [
            (dependent, starts[name]) for dependent, name in dependencies if name in starts
        ]
        return self.from_pairs(self.group_column, [*starts.items(), *inherited])

    def to_sql(self) -> str:
        """Return the condition that selects the set."""
        terms = [
            f"{self._format_group_condition(group)} and {self._format_start_condition(start)}"
            for group, start in self.starts.items()
        ]
        # DuckDB skips row groups by a conjunct, but not by a disjunction of several columns.
        lower_bound = self._format_start_condition(min(self.starts.values(), default=ANY))
        return f"({lower_bound} and ({' or '.join(terms) or 'false'}))"

    def _format_group_condition(self, group: str) -> str:
        if group == ANY:
            return "true"
        return self.group_column + (f" = {quote_literal(group)}" if group else " is null")

    def _format_start_condition(self, start: str) -> str:
        order_column = ORDER_COLUMNS[self.group_column]
        return "true" if start == ANY else f"{order_column} >= {quote_literal(start)}"


def compute_checksums(
    connection: duckdb.DuckDBPyConnection, relation: str, condition: str = ALL_ROWS
) -> Checksums:
    """Sum the 64-bit hashes of the rows of `relation` that meet `condition`, per partition."""
    rows = connection.sql(f"from {relation}")
    types = dict(zip(rows.columns, rows.types, strict=True))
    commodity, study = (
        f"coalesce({name}, '')" if name in types else quote_literal(ANY) for name in ORDER_COLUMNS
    )
    # Only the checksums of an input may use report_date: no condition selects rows by it.
    dates = [name for name in ("date", "report_date") if types.get(name) == "DATE"]
    month = f"date_trunc('month', {dates[0]})::date" if dates else "null"
    year = "contract_year" if "contract_year" in types else "null"
    values = ", ".join(
        _format_hash_arguments(quote_identifier(name), data_type)
        for name, data_type in types.items()
    )
    checksums: Counter[str] = Counter()
    for *keys, checksum in connection.sql(
        f"""select
                concat_ws('|', 'commodity', commodity_key, coalesce(month_key::varchar, '{ANY}')),
                concat_ws('|', 'study', study_key, coalesce(year_key::varchar, '{ANY}')),
                checksum
            from (
                select {commodity} as commodity_key, {month} as month_key,
                    {study} as study_key, {year} as year_key,
                    sum(hash(hash({values}))) as checksum
                from {relation} where {condition} group by all having count(*) > 0)"""
    ).fetchall():
        for key in keys:
            checksums[key] += checksum
    return checksums


def derive_checksums(input_digests: Mapping[str, str]) -> Checksums:
    """Return checksums in which all rows change whenever one of `input_digests` does."""
    digest = hashlib.sha256(repr(sorted(input_digests.items())).encode()).digest()
    return {f"{column}|{ANY}|{ANY}": int.from_bytes(digest[:8]) for column in ORDER_COLUMNS}


def compute_digest(checksums: Checksums) -> str:
    """Hash the content of a whole relation, independently of the order of its rows."""
    return hashlib.sha256(repr(sorted(checksums.items())).encode()).hexdigest()[:32]


def _format_hash_arguments(column: str, data_type: duckdb.sqltypes.DuckDBPyType) -> str:
    """DuckDB hashes the elements of nested values as one sequence, without their boundaries."""
    if data_type.id == "list" and data_type.child.id not in NESTED_TYPES:
        return f"hash({column}), len({column})"
    return f"{column}::varchar" if data_type.id in NESTED_TYPES else column


def _split_key(key: str) -> tuple[str, str, str]:
    group_column, _, remainder = key.partition("|")
    group, _, start = remainder.rpartition("|")
    return group_column, group, start
