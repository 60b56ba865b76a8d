"""Growth clusters: the two methods of an amplitude study, side by side."""

from carryout_app.report.blocks import Blocks, Column, Figure, Metric, MetricRow
from carryout_app.report.components import clusters
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import query_row
from carryout_app.report.selections import PanelSelection

SIMILARITIES = {"amplitude": "Alike in shape and in size.", "hrp": "Alike in shape, at any size."}
MAX_LEAF_LABELS = 80


def build_page(context: PageContext) -> Blocks:
    panels = clusters.select_panels(context, "amplitude")
    yield from clusters.build_study_warning(panels[0])
    yield from context.select_tab(
        {
            "Clusters": _build_clusters_tab(panels),
            "Members": clusters.build_members_tab(*panels),
            "Dendrograms": _build_dendrograms_tab(panels),
            "Distance maps": _build_distance_maps_tab(panels),
            "Through time": clusters.build_history_tab(*panels),
            "Find a series": clusters.build_neighbors_tab(context, *panels),
        }
    )


def _build_clusters_tab(panels: list[PanelSelection]) -> Blocks:
    rand_index = query_row("method_agreement", panels[0]).get("adjusted_rand_index")
    text = Column("", ".2f").format_value(rand_index)
    agreement = Metric("Agreement of the two", text, "1 is the same, 0 is chance")
    yield MetricRow([*clusters.build_panel_metrics(*panels), agreement])
    yield [_build_paths(panel) for panel in panels]
    yield from ([build_figure("cluster_profiles", panel)] for panel in panels)


def _build_paths(panel: PanelSelection) -> Figure:
    rows, parameters = clusters.query_paths(panel)
    parameters["scale_type"] = "linear" if (rows["level"] <= 0).any() else "log"
    return build_figure(
        "indexed_paths", panel, rows, similarity=SIMILARITIES[panel.method], **parameters
    )


def _build_dendrograms_tab(panels: list[PanelSelection]) -> Blocks:
    has_labels = panels[0].series_count <= MAX_LEAF_LABELS
    layout = (
        {"height": 16 * panels[0].series_count + 40, "scale_type": "linear", "leaf_size": 60}
        if has_labels
        else {"height": 720, "scale_type": "sqrt", "leaf_size": 14}
    )
    layout["scale_notice"] = "" if has_labels else " The scale is a square root."
    yield [build_figure("dendrogram", panel, has_labels=has_labels, **layout) for panel in panels]


def _build_distance_maps_tab(panels: list[PanelSelection]) -> Blocks:
    yield clusters.build_pair_heatmaps("distances_by_name", panels, "distance", "series")
    if panels[0].has_all_pairs:
        yield clusters.build_pair_heatmaps(
            "distances_serialised", panels, "distance", "leaf_position"
        )
