"""The pages by URL path. Each builds blocks from a `PageContext`, without Streamlit."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from carryout_app.report.blocks import Blocks, Message
from carryout_app.report.context import PageContext
from carryout_app.report.pages import behaviour, board, data, drivers, growth, roll, spread, what_if
from carryout_app.report.queries import NoDataError
from carryout_workspace.errors import UserError


class Page(NamedTuple):
    title: str
    question: str
    build_blocks: Callable[[PageContext], Blocks]
    supports_as_of: bool = False

    def build(self, context: PageContext) -> Blocks:
        """Yield the page's blocks. Each figure's `caveat` has the warnings that precede it."""
        warnings = []
        for block in self.build_blocks(context):
            if isinstance(block, Message) and block.level == "warning":
                warnings.append(block.text)
            elif isinstance(block, list):
                block = [replace(figure, caveat=" ".join(warnings)) for figure in block]
            yield block


PAGES = {
    "board": Page("Board", "Where do the spreads stand?", board.build_page, True),
    "spread": Page("Spread", "Is it high or low, and why?", spread.build_page, True),
    "roll": Page("Roll and risk", "Roll now, and how far can it move?", roll.build_page, True),
    "drivers": Page("Drivers", "What has moved this spread over the years?", drivers.build_page),
    "what-if": Page(
        "What if", "Where would it belong with other stocks?", what_if.build_page, True
    ),
    "behaviour": Page("Behaviour clusters", "Which prices behave alike?", behaviour.build_page),
    "growth": Page("Growth clusters", "Which series grew alike?", growth.build_page),
    "data": Page("Data", "What do the results rest on?", data.build_page),
}


def make_error_message(error: UserError) -> Message:
    return Message(str(error), "info" if isinstance(error, NoDataError) else "warning")
