"""The input of a page: a connection to the marts, and the user's choices."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Any

import duckdb
import polars as pl

from carryout_app.report.blocks import Blocks
from carryout_app.report.queries import describe_issues
from carryout_workspace.errors import UserError

# A browser's number input rejects anything beyond JavaScript's safe integer range.
MAX_INPUT_NUMBER = 2**53


@dataclass
class PageContext:
    """Resolves a page's inputs from `choices`, which holds URL query parameters.

    A missing choice resolves to the default, and an invalid one raises `UserError`. `today` is None
    where the age of the data is not displayed.
    """

    connection: duckdb.DuckDBPyConnection
    choices: dict[str, str]
    cache: dict[object, Any] = field(default_factory=dict)
    today: date | None = None

    def select_option(self, key: str, label: str, names: Iterable[str], hint: str = "") -> str:
        """Return one of `names`, by default the first. A dict maps them to their labels."""
        options = names if isinstance(names, dict) else {name: name for name in names}
        value = self.choices.get(key) or next(iter(options))
        self.render_input("option", key, label, value if value in options else None, options)
        if value not in options:
            is_failed_study = (pl.col("study") == value) & (pl.col("severity") == "error")
            is_subject = pl.col("issue_subject") == value
            causes = describe_issues(self, is_failed_study | is_subject)
            text = f"This page has no results for {key}={value}. Choose another above."
            raise UserError("\n".join(filter(None, [text, hint, *causes])))
        return value

    def select_tab(self, tabs: Mapping[str, Blocks]) -> Blocks:
        """Return the blocks of the chosen tab, by default those of all tabs."""
        name = self.choices.get("tab", "")
        return tabs[name] if name in tabs else chain(*tabs.values())

    def read_text(self, key: str, label: str) -> str:
        self.render_input("text", key, label, self.choices.get(key, ""))
        return self.choices.get(key, "")

    def read_number(self, key: str, label: str, step: float, placeholder: str) -> float | None:
        """Return the entered number, or None. An empty widget shows `placeholder`."""
        number = self._parse_choice(key, _parse_number)
        self.render_input("number", key, label, number, step, placeholder)
        if number is None and self.choices.get(key):
            raise UserError(f"Invalid {key}={self.choices[key]}: it must be a number.")
        return number

    def read_as_of(self, first_date: date, last_date: date) -> date | None:
        """Return the date to replay, or None. The arguments are the date range of the data."""
        as_of = self._parse_choice("as_of", date.fromisoformat)
        clamped = min(max(as_of or last_date, first_date), last_date)
        self.render_input("date", "as_of", "As of", clamped, first_date, last_date)
        self.render_reset_button("Back to latest", ["as_of"])
        if as_of is None and (text := self.choices.get("as_of")):
            raise UserError(f"Invalid as_of={text}: it must be a date, as YYYY-MM-DD.")
        return as_of

    def load_cached[T](self, load: Callable[..., T], *arguments: object) -> T:
        """Return `load(connection, *arguments)`. Each function's latest result is cached."""
        if self.cache.get(load, [None])[0] != arguments:
            self.cache[load] = arguments, load(self.connection, *arguments)
        return self.cache[load][1]

    def render_input(self, kind: str, key: str, label: str, value: Any, *settings: Any) -> None:
        """Render the widget of a choice. Only an interactive context has widgets."""

    def render_reset_button(self, label: str, keys: Iterable[str]) -> None:
        """Render a button that removes `keys`, if any of them is set."""

    def _parse_choice[T](self, key: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self.choices.get(key, ""))
        except ValueError:
            return None


def _parse_number(text: str) -> float | None:
    return float(text) if abs(float(text)) < MAX_INPUT_NUMBER else None
