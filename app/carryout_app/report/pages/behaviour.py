"""Behaviour clusters: a features study, from scaled prices through PCA to k-means."""

import polars as pl

from carryout_app.report.blocks import Blocks, Metric, MetricRow
from carryout_app.report.charts import compute_label_positions
from carryout_app.report.components import clusters
from carryout_app.report.components.clusters import MAX_AXIS_LABELS
from carryout_app.report.context import PageContext
from carryout_app.report.figures import build_figure
from carryout_app.report.queries import run_query
from carryout_app.report.selections import PanelSelection

MAX_CLUSTER_FIGURES = 12


def build_page(context: PageContext) -> Blocks:
    [panel] = clusters.select_panels(context, "features")
    yield from clusters.build_study_warning(panel)
    yield from context.select_tab(
        {
            "Clusters": _build_clusters_tab(panel),
            "Members": clusters.build_members_tab(panel),
            "Prices": _build_prices_tab(panel),
            "Components": _build_components_tab(panel),
            "Through time": clusters.build_history_tab(panel),
            "Find a series": clusters.build_neighbors_tab(context, panel),
        }
    )


def _build_clusters_tab(panel: PanelSelection) -> Blocks:
    retained = run_query("pca_variance", panel).filter(category="Retained")["cumulative_ratio"]
    components = Metric(
        "Components retained", str(len(retained)), f"with {retained[-1]:.0%} of the variance"
    )
    yield MetricRow([*clusters.build_panel_metrics(panel), components])
    scores = run_query("pca_scores", panel)
    if has_labels := len(scores) <= MAX_AXIS_LABELS:
        x, y = scores["first_score", "second_score"]
        scores = scores.with_columns(compute_label_positions(x, y, (6, 26)))
    yield [
        build_figure("pca_scores", panel, scores, has_labels=has_labels),
        build_figure("cluster_profiles", panel),
    ]
    paths, caption = clusters.query_paths(panel)
    yield [
        build_figure(
            "cluster_paths", panel, paths.filter(cluster=number), cluster=number, **caption
        )
        for number in panel.cluster_ids[:MAX_CLUSTER_FIGURES]
    ]


def _build_prices_tab(panel: PanelSelection) -> Blocks:
    paths, caption = clusters.query_paths(panel)
    yield [build_figure("scaled_prices", panel, paths.filter(~pl.col("_is_centroid")), **caption)]
    yield clusters.build_pair_heatmaps("correlations", [panel], "correlation", "cluster")


def _build_components_tab(panel: PanelSelection) -> Blocks:
    for keys in [["pca_variance", "cluster_elbow"], ["pca_loadings"], ["series_features"]]:
        yield [build_figure(key, panel, max_series=MAX_AXIS_LABELS) for key in keys]
