"""The script that Streamlit runs on each page load and each widget change."""

from datetime import date
from functools import partial
from typing import Any

import streamlit as st

from carryout_app.report.blocks import SYNTHETIC_NOTICE, Message
from carryout_app.report.export.files import RENDERERS, build_export, format_export_stem
from carryout_app.report.markup import TEMPLATE_DIRECTORY, macros
from carryout_app.report.pages import PAGES, Page, make_error_message
from carryout_app.report.queries import open_report_connection
from carryout_app.report.streamlit_app.renderer import Renderer
from carryout_app.report.streamlit_app.state import Session
from carryout_app.report.streamlit_app.widgets import WidgetContext
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace

LOGO_PATH = TEMPLATE_DIRECTORY / "logo.svg"
PUBLISH_POLL_SECONDS = 3
AS_OF_IGNORED_NOTICE = "This page shows the latest results: it cannot replay the as-of date."


def _render_page(page: Page) -> None:
    workspace = Workspace.locate()
    renderer, timestamp = Renderer(workspace.is_synthetic), _get_publish_timestamp(workspace)
    session: Session = st.session_state.setdefault("_session", Session())
    session.start_run(page.title)
    st.set_page_config(f"{page.title} \N{MIDDLE DOT} carryout")
    header = st.container(horizontal=True, vertical_alignment="center")
    header.html(macros.render_heading(page.title, page.question))
    if workspace.is_synthetic:
        renderer.render_block(Message(SYNTHETIC_NOTICE, "warning"))
    if "as_of" in session.choices and not page.supports_as_of:
        renderer.render_block(Message(AS_OF_IGNORED_NOTICE, "warning"))
    try:
        with open_report_connection(workspace) as connection:
            cache = _get_session_cache(timestamp)
            context = WidgetContext(
                connection, session.choices, cache, date.today(), session=session
            )
            for block in page.build(context):
                renderer.render_block(block)
                context.toolbar = None
    except UserError as error:
        renderer.render_block(make_error_message(error))
    if renderer.figures:
        with header:
            _render_downloads(workspace, page, session, renderer)
    session.update_url()
    _rerun_after_publish(workspace, timestamp)


def _render_downloads(
    workspace: Workspace, page: Page, session: Session, renderer: Renderer
) -> None:
    """Offer the export of the page's study or market, with the session's date and scenario."""
    choices = dict(session.choices)
    subjects = [name for key in ("market", "study") if (name := session.widget_values.get(key))]
    if not page.supports_as_of:
        choices.pop("as_of", None)
    stem = format_export_stem(workspace, subjects, max(item.as_of for item in renderer.figures))
    for suffix, label in [("html", "Note"), ("xlsx", "Workbook")]:
        st.download_button(
            label,
            partial(_render_export, workspace, subjects, choices, suffix),
            f"{stem}.{suffix}",
            on_click="ignore",
            icon=":material/download:",
        )


def _render_export(
    workspace: Workspace, subjects: list[str], choices: dict[str, str], suffix: str
) -> bytes:
    return RENDERERS[suffix](build_export(workspace, subjects, choices))


def _get_publish_timestamp(workspace: Workspace) -> int | None:
    path = workspace.published_database
    return path.stat().st_mtime_ns if path.exists() else None


@st.cache_resource(max_entries=1, scope="session", show_spinner=False)
def _get_session_cache(publish_timestamp: int | None) -> dict[object, Any]:
    """Return the session's cache, which a new `publish_timestamp` replaces with an empty one."""
    return {}


@st.fragment(run_every=PUBLISH_POLL_SECONDS)
def _rerun_after_publish(workspace: Workspace, rendered_timestamp: int | None) -> None:
    if _get_publish_timestamp(workspace) != rendered_timestamp:
        st.rerun()


st.set_page_config(page_icon=str(LOGO_PATH), layout="wide")
st.logo(str(LOGO_PATH))
st.html(TEMPLATE_DIRECTORY / "blocks.css")
st.container(key="page_script").html(
    TEMPLATE_DIRECTORY / "streamlit.html", unsafe_allow_javascript=True
)
streamlit_pages = [
    st.Page(partial(_render_page, page), title=page.title, url_path=path)
    for path, page in PAGES.items()
]
st.navigation(streamlit_pages, position="top").run()
