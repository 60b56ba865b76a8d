"""The export as one HTML file that needs no server and no network."""

import base64
import gzip
import json

import polars as pl
import polars.selectors as cs

from carryout_app.report.blocks import SYNTHETIC_NOTICE, Figure, Message
from carryout_app.report.charts import build_chart_spec
from carryout_app.report.export.sections import Export
from carryout_app.report.markup import environment


def render_html(export: Export) -> bytes:
    import vl_convert

    html = environment.get_template("export.html").render(
        export=export,
        synthetic_message=Message(SYNTHETIC_NOTICE, "warning"),
        compress_chart=_compress_chart,
        vega_bundle=vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;"),
    )
    return html.encode()


def _compress_chart(figure: Figure) -> str:
    """Encode the spec and data as gzipped JSON in base64, so that the file fits in an email."""
    rows = figure.rows.with_columns(
        # Browsers parse a date without a time as UTC, which is the previous day west of Greenwich.
        pl.col(pl.Date).dt.strftime("%Y-%m-%dT00:00"),
        cs.float().round_sig_figs(7).fill_nan(None),
    )
    chart = {"spec": build_chart_spec(figure), "columns": rows.to_dict(as_series=False)}
    return base64.b64encode(gzip.compress(json.dumps(chart).encode(), 6, mtime=0)).decode()
