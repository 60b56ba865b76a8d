"""Drivers: the importance of each feature to a spread, and the shape of its effect."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from carryout_app.report.blocks import Blocks, Column, Figure, Message
from carryout_app.report.components.markets import select_market, select_spread
from carryout_app.report.context import PageContext
from carryout_app.report.figures import DEFINITIONS, build_figure
from carryout_app.report.queries import describe_issues, query_row, run_query
from carryout_app.report.selections import SpreadSelection

MAX_PAIRWISE_EFFECTS = 10


def build_page(context: PageContext) -> Blocks:
    selection = select_spread(context, select_market(context, with_as_of=False), "drivers")
    selection = replace(selection, **query_row("driver_sample", selection))
    subject = f"{selection.study} {selection.spread}"
    for text in describe_issues(selection, issue_subject=subject, issue_code="weak_drivers"):
        yield Message(text, "warning")
    yield from context.select_tab(
        {
            "Importance": _build_importance_tab(selection),
            "Fingerprint": _build_fingerprint_tab(selection),
            "Curves": _build_curves_tab(selection),
            "Interactions": _build_interactions_tab(selection),
        }
    )


def _build_importance_tab(selection: SpreadSelection) -> Blocks:
    scores = run_query("feature_importance", selection)
    significant = scores.filter("_is_significant", _method="mda")["feature"].replace(
        selection.labels
    )
    yield Message(
        f"The drivers of {selection.months} that hold out of sample: "
        f"{', '.join(significant) or 'none'}. Each passes a 1% test of MDA on held-out years. MDA, "
        "SFI and CFI are out of sample. MDI, SHAP and PCA are in sample, so noise can rank high."
    )
    if len(tests := run_query("driver_tests", selection)):
        yield [build_figure("driver_tests", selection, tests)]
    yield list(_build_importances(selection, scores))
    yield Message(
        "Features are in the order of the six methods' consensus, and a whisker is one standard "
        "error. Weighted tau, from -1 to 1, is how far a ranking agrees with PCA's, which never "
        "sees the spread. Under PCA it compares the components' variance with their MDI."
    )


def _build_importances(selection: SpreadSelection, scores: pl.DataFrame) -> Iterator[Figure]:
    for method, (name, axis_title, sample) in DEFINITIONS["importance_methods"].items():
        rows = scores.filter(_method=method)
        yield build_figure(
            "feature_importance",
            selection,
            rows if method == "cfi" else rows.drop("cluster"),
            acronym=method.upper(),
            method_name=name,
            axis_title=axis_title,
            sample=sample,
            tau=Column("", ".2f").format_value(rows["_tau"].first()),
            clusters=_describe_clusters(selection, rows) if method == "cfi" else "",
        )


def _describe_clusters(selection: SpreadSelection, rows: pl.DataFrame) -> str:
    labels = pl.col("feature").replace(selection.labels)
    clusters = rows.filter(pl.len().over("cluster") > 1).group_by("cluster").agg(labels)
    return "".join(
        f" Cluster {number} is shuffled as one: {', '.join(names)}."
        for number, names in clusters.sort("cluster").rows()
    )


def _build_fingerprint_tab(selection: SpreadSelection) -> Blocks:
    effects, is_pairwise = run_query("fingerprint", selection), pl.col("category") == "Pairwise"
    single, pairs = effects.filter(~is_pairwise), effects.filter(is_pairwise)
    yield [build_figure("shap_values", selection)]
    yield [
        build_figure("fingerprint", selection, rows, title=title)
        for title, rows in [
            ("Linear and non-linear effects", single.drop("other_feature")),
            ("Pairwise effects", pairs.head(MAX_PAIRWISE_EFFECTS)),
        ]
    ]


def _build_curves_tab(selection: SpreadSelection) -> Blocks:
    curves = run_query("dependence_curves", selection)
    values = pl.concat([curves["prediction"], curves["linear_fit"]])
    domain = [values.min(), values.max()]
    yield [
        build_figure(
            "dependence_curves", selection, rows, title=column.title, column=column, domain=domain
        )
        for (name,), rows in curves.group_by("_feature", maintain_order=True)
        if (column := selection.features[name])
    ]


def _build_interactions_tab(selection: SpreadSelection) -> Blocks:
    surfaces = run_query("dependence_surfaces", selection)
    for names, rows in surfaces.group_by("_feature", "_other_feature", maintain_order=True):
        axes: dict[str, object] = {}
        for axis, column in zip("xy", map(selection.features.__getitem__, names), strict=True):
            axis_format = "~%" if column.format.endswith("%") else ",~f"
            axes |= {
                f"{axis}_column": column,
                f"{axis}_title": column.title,
                f"{axis}_format": axis_format,
            }
        yield [
            build_figure("pair_prediction", selection, rows.drop("interaction"), **axes),
            build_figure("pair_interaction", selection, rows.drop("prediction"), **axes),
        ]
