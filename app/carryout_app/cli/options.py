"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DATE_FORMATS = ["%Y-%m-%d"]

HomeOption = Annotated[
    Path | None,
    typer.Option(help="The workspace directory.", show_default="$CARRYOUT_HOME, else ./data"),
]
