"""Rendering of blocks as Streamlit elements. Text is escaped HTML, never Markdown."""

from dataclasses import dataclass, field

import streamlit as st

from carryout_app.formatting import format_file_stem
from carryout_app.report.blocks import Block, Figure
from carryout_app.report.charts import build_chart_spec
from carryout_app.report.markup import macros

# Above this row count a canvas renders faster than SVG, but it cannot inherit the text colour.
MAX_SVG_ROWS = 400


@dataclass
class Renderer:
    is_synthetic: bool
    figures: list[Figure] = field(default_factory=list)

    def render_block(self, block: Block) -> None:
        if not isinstance(block, list):
            st.html(macros.render_text_block(block))
            return
        row = st.container(key=f"row{len(self.figures)}") if block else st
        for figure in block:
            self.figures.append(figure)
            with row.container(border=True, height="stretch", key=f"figure{len(self.figures)}"):
                self._render_figure(figure)

    def _render_figure(self, figure: Figure) -> None:
        st.html(macros.render_caption(figure, self.is_synthetic))
        if figure.rows.is_empty():
            return
        if figure.chart is None:
            st.html(macros.render_table(figure, with_links=True))
        else:
            spec = build_chart_spec(figure)
            has_text = any(layer["mark"]["type"] == "text" for layer in spec["layer"])
            if len(figure.rows) > MAX_SVG_ROWS and not has_text:
                spec["usermeta"] = {"embedOptions": {"renderer": "canvas"}}
            st.vega_lite_chart(figure.rows, spec, width="stretch", alt=figure.title)
        prefix = "synthetic" if self.is_synthetic else ""
        st.download_button(
            "CSV",
            figure.to_csv,
            f"{format_file_stem(prefix, figure.subject, figure.name, figure.as_of)}.csv",
            "text/csv",
            key=f"download{len(self.figures)}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
