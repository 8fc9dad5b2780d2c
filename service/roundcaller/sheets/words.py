"""Finds words in a sheet's text, in any case and with or without accents."""

import re
from functools import lru_cache

from roundcaller.model.book import Book
from roundcaller.model.values import folded
from roundcaller.sheets.fields import text

# Chinese and Korean join words without a space between them.
_UNSPACED = re.compile("[\u3400-\u9fff\uac00-\ud7af]")


def mentions(raw: object, *phrases: str) -> bool:
    """Whether the text has any of these as whole words, or their plurals."""
    return bool(_pattern(phrases).search(folded(text(raw))))


def names(book: Book, group: str, meaning: str, raw: object) -> bool:
    """Whether the text has one of the book's words for this meaning."""
    return mentions(raw, *book.words[group].get(meaning, ()))


def says(book: Book, phrase: str, raw: object) -> bool:
    """Whether the text has this phrase, or one of the book's translations of it."""
    return mentions(raw, phrase) or names(book, "phrase", folded(phrase), raw)


@lru_cache(maxsize=1024)
def _pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    words = [word for word in map(folded, phrases) if word]
    anywhere = [word for word in words if _UNSPACED.search(word)]
    # The lookahead that can never hold keeps an empty list from matching everything.
    whole = "|".join([word for word in words if word not in anywhere] or ["(?!)"])
    return re.compile("|".join([f"(?<![^-])(?:{whole})(?:e?s)?(?![^-])", *anywhere]))
