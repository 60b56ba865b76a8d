"""Resolving the argument of `carryout sql` to SQL text."""

import re
import sys
from pathlib import Path

from carryout_dbt.project import PROJECT_DIRECTORY
from carryout_workspace.database import quote_identifier
from carryout_workspace.errors import UserError

ANALYSES_DIRECTORY = PROJECT_DIRECTORY / "dbt_project" / "analyses"
# Literals and comments are matched too, so that a ref() inside one is not replaced.
QUOTED_TEXT_OR_REF_PATTERN = re.compile(
    r"""
    \b[eE]'(?:\\.|[^'\\])*' | '[^']*' | "[^"]*" | (?P<tag>\$\w*\$).*?(?P=tag)
    | --[^\n]* | /\*.*?\*/
    | \{\{ \s* ref \s* \( \s* (?P<quote>['"]) (?P<model>\w+) (?P=quote) \s* \) \s* \}\}
    """,
    re.VERBOSE | re.DOTALL,
)


def load_query(argument: str | None) -> str:
    """Return the SQL of `argument`, with each dbt `ref()` replaced by its published table.

    `argument` is SQL, the path of a .sql file, the name of an analysis, or None or `-` for
    standard input.
    """
    query = _read_query(argument)
    if not query.strip():
        raise UserError('The query is empty. Try `carryout sql "show tables"`.')
    return QUOTED_TEXT_OR_REF_PATTERN.sub(_render_match, query)


def _read_query(argument: str | None) -> str:
    if argument is None and sys.stdin.isatty():
        return ""
    if argument is None or argument == "-":
        return _decode_query(sys.stdin.buffer.read(), "Standard input")
    if argument.lower().endswith(".sql") and Path(argument).is_file():
        return _decode_query(Path(argument).read_bytes(), argument)
    paths_by_name = {path.stem: path for path in sorted(ANALYSES_DIRECTORY.glob("*.sql"))}
    if path := paths_by_name.get(argument.removesuffix(".sql")):
        return path.read_text("utf-8")
    # No statement is a single word with an underscore, or a single word that ends in .sql.
    if re.fullmatch(r"\S+\.sql|\w+_\w+", argument):
        raise UserError(
            f"{argument!r} is not a query, an existing .sql file or an analysis. "
            f"The analyses are {', '.join(paths_by_name)}."
        )
    return argument


def _decode_query(content: bytes, label: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{label} is not UTF-8 text. Save the query as UTF-8.") from None


def _render_match(match: re.Match[str]) -> str:
    """Qualify the table, so that a CTE with the same name does not shadow it."""
    return f"carryout.main.{quote_identifier(match['model'])}" if match["model"] else match[0]
