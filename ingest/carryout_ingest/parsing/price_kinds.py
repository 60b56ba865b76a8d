"""The kinds of price that carry a contract's symbol but are not its daily settlements."""

import re
from enum import StrEnum


class PriceKind(StrEnum):
    """A kind of price. The value is appended to the symbol to name the series."""

    OPTION = "option"
    CASH = "cash"
    CONTINUOUS = "continuous or adjusted"
    PERIODIC = "weekly or monthly"


# Patterns of lower-case words that are separated by single spaces.
WORD_PATTERNS = {
    PriceKind.OPTION: re.compile(r"\b(?:options?|opts?|calls?|puts?|strikes?|premiums?)\b"),
    PriceKind.CASH: re.compile(r"\b(?:cash(?:bids?|prices?)?|bids?|basis|elevators?|spot)\b"),
    PriceKind.CONTINUOUS: re.compile(
        r"\b(?:continu(?:ous|ation)|cont|nearby|nearest|perpetual|panama|spliced|rolled"
        r"|front ?month|(?:back|b|ratio|roll)?adj(?:usted|ustment|ust)?(?! close))\b"
    ),
    PriceKind.PERIODIC: re.compile(r"\b(?:weekly|monthly|quarterly|yearly|1 (?:w|wk|mo))\b"),
}
# Phrases that contain one of those words, but describe a file of futures prices.
FUTURES_PHRASE_PATTERN = re.compile(
    r"\bfutures (?:and|vs) \w+|\w+ (?:and|vs) futures\b|\b(?:not|non|un) adjusted"
)
WORD_PATTERN = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def split_words(text: str) -> list[str]:
    """Return the lower-case words and numbers of `text`, including those in camel case."""
    return [word.lower() for word in WORD_PATTERN.findall(text)]


def find_price_kinds(text: str) -> list[PriceKind]:
    """Return the kinds of price that a file name, title or header mentions."""
    words = FUTURES_PHRASE_PATTERN.sub("", " ".join(split_words(text.replace("&", " and "))))
    return [kind for kind, pattern in WORD_PATTERNS.items() if pattern.search(words)]
