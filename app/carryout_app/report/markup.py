"""The Jinja environment that renders blocks as HTML. Every value is escaped."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from carryout_app.formatting import format_date

TEMPLATE_DIRECTORY = Path(__file__).parent / "templates"
MAX_TABLE_ROWS = 500

environment = Environment(
    loader=FileSystemLoader(TEMPLATE_DIRECTORY),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update(format_date=format_date, max_rows=MAX_TABLE_ROWS)
macros: Any = environment.get_template("blocks.html").module
