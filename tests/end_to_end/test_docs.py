"""The examples in the README and the docs run, and their links resolve."""

import re

import pytest
import typer.main
import yaml
from typer.testing import CliRunner

from carryout_app.cli import app
from carryout_workspace.settings.studies import Settings
from scripts import table_docs
from tests.helpers.commands import ROOT, query_published
from tests.helpers.documents import PAGES, find_code_blocks, find_commands, strip_code_blocks

COMMANDS = typer.main.get_command(app).commands
READ_ONLY_COMMANDS = {"risk", "roll", "sql", "status", "whatif"}

for_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@for_each_page
def test_documented_commands_parse_and_read_only_commands_run(page, demo_home):
    for name, *arguments in find_commands(page, "carryout"):
        arguments += ["--home", str(demo_home)]
        assert COMMANDS[name].make_context(name, arguments.copy()).params["home"]
        if name in READ_ONLY_COMMANDS and "--as-of" not in arguments:
            result = CliRunner().invoke(app, [name, *arguments], catch_exceptions=False)
            assert (result.exit_code, bool(result.stdout)) == (0, True), result.output


@for_each_page
def test_documented_queries_return_rows_and_settings_validate(page, demo_home):
    for sql in find_code_blocks(page, "sql"):
        result = query_published(demo_home, sql)
        assert result.height > 0
        assert all(column.null_count() < result.height for column in result)
    for settings in find_code_blocks(page, "yaml"):
        assert Settings.model_validate(yaml.safe_load(settings)).model_fields_set


@for_each_page
def test_documented_links_and_make_targets_exist(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", strip_code_blocks(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in list_anchors(target)
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    documented_targets = re.findall(r"`make (\w+)", strip_code_blocks(page)) + [
        call[0] for call in find_commands(page, "make")
    ]
    assert set(documented_targets) <= set(targets)


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", strip_code_blocks(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_command_reference_lists_every_command():
    documented_commands = re.findall(
        r"^\| `carryout (\w+)", strip_code_blocks(ROOT / "docs/commands.md"), re.MULTILINE
    )
    assert sorted(documented_commands) == sorted(COMMANDS)


def test_table_reference_matches_dbt_yaml():
    assert table_docs.PAGE.read_text("utf-8") == table_docs.render_page(), "run `make docs`"
