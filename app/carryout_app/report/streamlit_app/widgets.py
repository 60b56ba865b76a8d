"""A page context that renders its inputs as Streamlit widgets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, override

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from carryout_app.report.blocks import Blocks
from carryout_app.report.context import PageContext
from carryout_app.report.streamlit_app.state import Session

# These defaults become choices once shown, so that another date or a new build cannot change them.
PINNED_KEYS = {"market", "spread", "study"}


@dataclass(kw_only=True)
class WidgetContext(PageContext):
    """Widgets are added to `toolbar`. Set it to None to start a new one below the last block."""

    session: Session
    toolbar: DeltaGenerator | None = None

    @override
    def select_tab(self, tabs: Mapping[str, Blocks]) -> Blocks:
        tab = self.choices["tab"] if self.choices.get("tab") in tabs else next(iter(tabs))
        self.render_input("tab", "tab", "Part", tab, list(tabs))
        self.toolbar = None
        return tabs[tab]

    @override
    def render_input(self, kind: str, key: str, label: str, value: Any, *settings: Any) -> None:
        self.toolbar = self.toolbar or st.container(horizontal=True, vertical_alignment="bottom")
        self.session.set_widget_value(key, value, settings)
        if key in PINNED_KEYS and value:
            self.choices[key] = value
        match kind, settings:
            case "option", [options]:
                width = min(max(130, 60 + 7 * max(map(len, options.values()))), 300)
                index = None if value is None else 0
                self.toolbar.selectbox(label, options, index, options.get, key, width=width)
            case "tab", [names]:
                self.toolbar.segmented_control(
                    label, names, key=key, required=True, label_visibility="collapsed"
                )
            case "number", [step, text]:
                self.toolbar.number_input(
                    label, None, None, None, float(step), "%g", key, placeholder=text, width=138
                )
            case "date", [first, last]:
                self.toolbar.date_input(
                    label, None, first, last, key, format="YYYY-MM-DD", width=150
                )
            case _:
                self.toolbar.text_input(label, key=key, type="search", width=300)

    @override
    def render_reset_button(self, label: str, keys: Iterable[str]) -> None:
        if self.toolbar and (removed := {key: None for key in keys if key in self.choices}):
            self.toolbar.button(label, on_click=self.session.set_choices, args=(removed,))
