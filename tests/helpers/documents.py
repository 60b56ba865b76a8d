"""The README and the pages under docs/, and the examples in them."""

import re
import shlex

from tests.helpers.commands import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_BLOCK = re.compile(r"^ *```(\S*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def find_code_blocks(page, *languages):
    return [code for name, code in _BLOCK.findall(page.read_text("utf-8")) if name in languages]


def strip_code_blocks(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def find_commands(page, program):
    """Return the arguments of each call of `program` in the page's shell examples."""
    calls = []
    for script in find_code_blocks(page, "sh", "bash", "shell", "console"):
        call = rf"""^(?:\$ )?(?:\S*/)?{program} ((?:"[^"]*"|'[^']*'|\\\n|[^\n#|>&])*)"""
        calls += re.findall(call, script, re.MULTILINE)
    return [shlex.split(call.replace("\\\n", "")) for call in calls]
