"""A browser session's choices, and their synchronization with its widgets and its URL.

The URL is read only on a page load and on Back or Forward. Any other request can have a query
string that predates the last change. docs/decisions.md explains why `bind` is not used.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

# Each page has its own value of these keys. The pages share all other keys.
PAGE_KEYS = {"tab", "study", "series", "search", "feature"}
# A change to a key removes the keys that match its pattern.
DEPENDENT_KEY_PATTERNS = {
    "market": "(?!market|as_of|tab).*",
    "as_of": "year|hedge|feature|sheet_market_year",
    "spread": "year|hedge|feature",
    "year": "hedge|feature",
    "study": "series",
    "commodity": "region|crop_year|line",
    "crop_year": "line",
    "sheet_commodity": r"sheet_region\d*|unit|(yield|planted|harvested)\d*",
}


@dataclass
class Session:
    choices: dict[str, str] = field(default_factory=dict)
    widget_values: dict[str, Any] = field(default_factory=dict)
    widget_settings: dict[str, object] = field(default_factory=dict)
    choices_by_page: dict[str, dict[str, str]] = field(default_factory=dict)
    page: str | None = None
    has_user_change: bool = False

    def start_run(self, page: str) -> None:
        """Update `choices` from the event that started this run of `page`."""
        run = get_script_run_ctx()
        if self.page is None or (run and run.is_history_navigation):
            self._switch_page(page)
            self.choices, self.has_user_change = st.query_params.to_dict(), False
        elif page != self.page:
            self._switch_page(page)
        for key, previous in self.widget_values.items():
            if (value := st.session_state.get(key, previous)) != previous:
                self.widget_values[key] = value
                self.set_choices({key: value})

    def set_choices(self, values: Mapping[str, Any]) -> None:
        """Apply a change by the user. None or an empty string removes its key."""
        self.has_user_change = True
        for key, value in values.items():
            pattern = DEPENDENT_KEY_PATTERNS.get(key, "")
            for name in [name for name in self.choices if re.fullmatch(pattern, name)]:
                del self.choices[name]
            self.choices[key] = str(value)
            if value in (None, ""):
                del self.choices[key]

    def set_widget_value(self, key: str, value: Any, settings: object) -> None:
        # Any other assignment could overwrite what the user is typing.
        if (st.session_state.get(key, ...), self.widget_settings.get(key)) != (value, settings):
            st.session_state[key] = value
        self.widget_values[key], self.widget_settings[key] = value, settings

    def update_url(self) -> None:
        """Write `choices` to the URL. Only a change by the user adds a history entry."""
        if self.has_user_change:
            st.query_params.from_dict(self.choices)
            self.has_user_change = False
        query = json.dumps(f"?{urlencode(self.choices)}".rstrip("?"))
        script = f"<script>history.replaceState({{}}, '', location.pathname + {query})</script>"
        st.container(key="url_script").html(script, unsafe_allow_javascript=True)

    def _switch_page(self, page: str) -> None:
        own_choices = {key: self.choices.pop(key) for key in PAGE_KEYS & self.choices.keys()}
        self.choices_by_page[self.page or page] = own_choices
        self.choices |= self.choices_by_page.get(page, {})
        self.page, self.widget_values, self.widget_settings = page, {}, {}
