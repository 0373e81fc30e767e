"""Warns of characters in a scenario that would be drawn as boxes."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from game.engine.ruleset import Scenario
from game.engine.state import State
from game.schema.reading import one_line, quoted

_MOST_WORDS, _MOST_LETTERS = 5, 6


def font_warnings(scenario: Scenario, state: State[Any]) -> list[str]:
    """Return a warning for each word in a scenario that has characters which no font has."""
    return missing_letter_warnings([scenario.document, list(state.figures)])


def missing_letter_warnings(value: object) -> list[str]:
    """Return a warning for each word with characters that no font has, in any nesting of strings, lists and tables."""
    texts = [text for text in dict.fromkeys(_strings_in(value)) if not text.isascii()]
    if not texts:
        return []
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.render.scripts import without_a_font  # `check` should not wait for pygame unless it must

    words = dict.fromkeys(word for text in texts for word in one_line(text).split())
    missing = {word: letters for word in words if (letters := without_a_font(word))}
    warnings = []
    for word, letters in list(missing.items())[:_MOST_WORDS]:
        codes = ", ".join(f"U+{ord(letter[0]):04X}" for letter in letters[:_MOST_LETTERS])
        more = f" and {len(letters) - _MOST_LETTERS} more" * (len(letters) > _MOST_LETTERS)
        warnings.append(f"No font has {codes}{more}, in {quoted(word)}. The window and exports show a box for each.")
    if len(missing) > _MOST_WORDS:
        warnings.append(f"Other words with characters that no font has: {len(missing) - _MOST_WORDS}.")
    return warnings


def _strings_in(value: object) -> Iterator[str]:
    """Yield every string in a value, which may be nested lists and tables."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings_in(item)
