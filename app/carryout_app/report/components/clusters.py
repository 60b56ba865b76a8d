"""The selector, metrics and figures that the two clustering pages share."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from carryout_app.formatting import format_date
from carryout_app.report.blocks import Block, Blocks, Message, Metric
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import describe_issues, make_no_data_error, run_query
from carryout_app.report.selections import PanelSelection

METHOD_LABELS = {"kmeans": "K-means", "amplitude": "Amplitude", "hrp": "HRP"}
# More series names than this are illegible on one axis.
MAX_AXIS_LABELS = 40
MAX_MEMBERS = 7
MAX_PATH_POINTS = 5000


def select_panels(context: PageContext, kind: str) -> list[PanelSelection]:
    """Select a study of `kind`, and return a selection for each of its methods."""
    rows = run_query("panels", context).filter(kind=kind).drop("kind")
    if rows.is_empty():
        text = (
            f"No study of kind {kind} has results. `carryout init` writes an example studies.yml."
        )
        raise make_no_data_error(context, kind, text)
    study = context.select_option("study", "Study", rows["study"])
    labels = dict(run_query("series_labels", context, study=study).rows())
    return [
        PanelSelection(
            connection=context.connection,
            subject=study,
            labels=labels,
            method_label=METHOD_LABELS[row["method"]],
            **row,
        )
        for row in rows.filter(study=study).to_dicts()
    ]


def build_study_warning(panel: PanelSelection) -> Blocks:
    """Yield the study's warnings. Those about single series are summarized if there are many."""
    is_study, is_series = pl.col("study") == panel.study, pl.col("issue_subject") != panel.study
    lines = describe_issues(panel, is_study, is_series)
    if len(lines) > 3:
        is_excluded = pl.col("issue_code").str.starts_with("series_excluded")
        count = len(describe_issues(panel, is_study, is_excluded))
        lines = [f"{count:,} series are excluded. Data, Issues lists each series' warning."]
    if lines := [*describe_issues(panel, is_study, ~is_series), *lines]:
        yield Message("\n".join(lines), "warning")


def build_panel_metrics(*panels: PanelSelection) -> Iterator[Metric]:
    first = panels[0]
    yield Metric("Series", f"{first.series_count:,}", f"by {first.frequency}")
    yield Metric("From", format_date(first.start_date), f"to {format_date(first.as_of)}")
    for panel in panels:
        detail = f"{panel.firm_count} of {panel.series_count} series firmly placed"
        yield Metric(f"{panel.method_label} clusters", str(len(panel.cluster_ids)), detail)


def query_paths(panel: PanelSelection) -> tuple[pl.DataFrame, dict[str, Any]]:
    """Return the downsampled paths, and the parameters of their caption."""
    rows = run_query("cluster_paths", panel, max_members=MAX_MEMBERS, max_points=MAX_PATH_POINTS)
    count = rows["date"].n_unique()
    text = f" Drawn on {count} of the {panel.period_count} periods." * (count < panel.period_count)
    return rows, {"max_members": MAX_MEMBERS, "downsampling": text}


def build_members_tab(*panels: PanelSelection) -> Blocks:
    hidden = ["growth"] if panels[0].method == "kmeans" else []
    yield [
        build_figure("cluster_members", panel, run_query("cluster_members", panel).drop(hidden))
        for panel in panels
    ]


def build_neighbors_tab(context: PageContext, *panels: PanelSelection) -> Blocks:
    study, labels = panels[0].study, panels[0].labels
    options = {
        name: name if label in name else f"{label} ({name})" for name, label in labels.items()
    }
    excluded = ", ".join(panels[0].excluded_patterns) or "nothing"
    hint = f"It is not among the series of {study}, whose `exclude` setting lists {excluded}."
    series = context.select_option("series", "Series", options, hint)
    yield [
        build_figure("nearest_series", each, series=series, label=labels[series]) for each in panels
    ]


def build_history_tab(*panels: PanelSelection) -> Blocks:
    yield [build_figure("cluster_history", panel, max_series=MAX_AXIS_LABELS) for panel in panels]
    yield [build_figure("cluster_moves", panel) for panel in panels]


def build_pair_heatmaps(
    key: str, panels: list[PanelSelection], measure: str, sort_key: str
) -> Block:
    """Map `measure` for all pairs of series, which are ordered by `sort_key` and then binned."""
    count = panels[0].series_count
    if not panels[0].has_all_pairs:
        return Message(
            f"With {count:,} series, only each one's nearest neighbours are stored, so there is no "
            "map. Find a series lists them."
        )
    query = {"measure": measure, "sort_key": sort_key, "max_bins": MAX_AXIS_LABELS}
    binning = " A cell is the median over a run of series, named by its first."
    layout = {"binning": binning * (count > MAX_AXIS_LABELS), "has_values": count <= 20}
    return [
        build_figure(key, panel, run_query("pair_heatmap", panel, **query), **layout)
        for panel in panels
    ]
