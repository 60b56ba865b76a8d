"""Translation of the words in a date from other languages, with Babel's locale data."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

LOCALES = "bg cs da de de_AT es fr hu id it ja nb nl pl pt ro ru sv tr uk zh"
MIN_ABBREVIATION_LENGTH = 3
WORD_PATTERN = re.compile(r"[^\W\d]+")


class DateVocabulary(NamedTuple):
    """The words that dates contain in `LOCALES`, in lower case and without accents."""

    month_numbers: dict[str, int]
    weekdays: set[str]
    particles: set[str]  # such as `de` in `4 de marzo de 2024`


def remove_accents(text: str) -> str:
    """Remove the combining marks from the canonical decomposition of `text`."""
    characters = unicodedata.normalize("NFD", text)
    return "".join(character for character in characters if not unicodedata.combining(character))


@cache
def load_date_vocabulary() -> DateVocabulary:
    """Load the words of all `LOCALES`, except abbreviations that fit more than one month."""
    from babel import Locale  # Deferred, because English dates do not need it.

    numbers_by_name = defaultdict(set)
    weekdays, particles = set(), set()
    for locale in map(Locale.parse, LOCALES.split()):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                weekdays.update(_split_words(" ".join(locale.days[context][width].values())))
                for number, name in locale.months[context][width].items():
                    for alias in _list_abbreviations(name):
                        numbers_by_name[alias].add(number)
        literals = re.sub(r"%\(\w+\)s", " ", locale.date_formats["long"].format)
        particles.update(_split_words(literals))
    month_numbers = {
        name: numbers.pop() for name, numbers in numbers_by_name.items() if len(numbers) == 1
    }
    return DateVocabulary(month_numbers, weekdays, particles)


def _split_words(text: str) -> list[str]:
    return WORD_PATTERN.findall(remove_accents(text.lower()))


def _list_abbreviations(name: str) -> list[str]:
    """Return the prefixes of `name`, and its consonants: Excel abbreviates `März` as `Mrz`."""
    word = remove_accents(name.lower()).rstrip(".")
    if not word.isalpha():
        return []
    aliases = [*(word[:end] for end in range(len(word) + 1)), re.sub(r"\B[aeiou]", "", word)]
    return [alias for alias in aliases if len(alias) >= MIN_ABBREVIATION_LENGTH]
