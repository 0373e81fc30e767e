"""Parses untrusted TOML and JSON. Size and nesting are checked here, because the parsers have no limits."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, AnyStr

from game.disk.errors import FileError
from game.schema.reading import plain, quoted

MOST_NESTING, LONGEST_KEY = 32, 200
MOST_PUNCTUATION = 3_000_000  # counting punctuation is a quick way to estimate how many values there are
TOO_DEEP = f"a value is nested too deeply, past the limit of {MOST_NESTING} levels"
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|"(?:[^"\\]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5})?|'[^']*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"\.(?:[^.=,\n]++\.){{{MOST_NESTING}}}")
_HEADER = re.compile(r"^([ \t]*\[\[?[ \t]*)(\w+)", re.MULTILINE)
_SYNTAX_HINTS = {
    r"[\u2018\u2019\u201c\u201d]": 'use straight quotation marks, "like these"',
    r"[\xa0\u2000-\u200b\u202f\u3000]": "the line has a no-break or other special space; type a plain one",
    r"^\s*```": "take out this line",
    r"=\s*(?:(?!true\b|false\b)[A-Za-z]|\d+\s*[%dD])": "text needs quotation marks",
    r"=\s*\d[\d.,]*\s*(?:[A-Za-z]+\.?|')\s*(?:#|$)": "put a number that has a unit in quotation marks",
    r"=\s*\d+,\d+\s*(?:#|$)": "write a fraction with a point, as in 1.5, and a list in brackets, as in [1, 5]",
}


def check_value_count(text: AnyStr, marks: AnyStr) -> None:
    """Raise ValueError if the text has too many values, judged by counting the punctuation characters in `marks`."""
    total = 0
    for at in range(len(marks) if len(text) > MOST_PUNCTUATION else 0):
        if (total := total + text.count(marks[at : at + 1])) > MOST_PUNCTUATION:
            raise ValueError(f"there are too many values, past the limit of {MOST_PUNCTUATION:,} marks of punctuation")


def check_document_limits(document: Mapping[str, Any]) -> None:
    """Raise ValueError if the document is nested too deeply, or a key or a number in it is too long."""
    level: list[Any] = [document]
    for _ in range(MOST_NESTING):
        inner: list[Any] = []
        for one in level:
            if isinstance(one, dict):
                if len(key := max(one, key=len, default="")) > LONGEST_KEY:
                    raise ValueError(f"the key {quoted(key)} is past the limit of {LONGEST_KEY} characters")
                inner += one.values()
            elif isinstance(one, list):
                inner += one
            elif isinstance(one, int) and one.bit_length() > 128:
                raise ValueError("a number is too long")
        level = inner
        if not level:
            return
    raise ValueError(TOO_DEEP)


def from_json(text: str) -> Any:
    """Parse JSON. Raise ValueError, with the line and column if they are known, when it is invalid or too large."""
    check_value_count(text, ",:[{")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"{place}: this is not valid JSON, or it is cut short: {error.msg}") from None
    except (RecursionError, ValueError):
        raise ValueError("the JSON is damaged: a value is nested too deeply or is too long") from None


def from_toml(text: str, path: Path) -> tuple[dict[str, Any], str]:
    """Parse TOML, or raise FileError. Return the document and the text that was parsed, for finding keys' lines."""
    try:
        check_value_count(text, ",=\n[\"'\\")
        if _DEEP_KEY.search(_TEXT_OR_COMMENT.sub("_", text)):  # parsing a dotted key takes quadratic time
            raise ValueError(TOO_DEEP)
        document = _parse_toml(text, path)
        if mixed := {key for key, spellings in Counter(map(plain, document)).items() if spellings > 1}:
            # To TOML, [[Figures]] and [[figures]] are two lists.
            text = _HEADER.sub(lambda header: header[0].lower() if plain(header[2]) in mixed else header[0], text)
            document = _parse_toml(text, path)
        check_document_limits(document)
    except ValueError as error:
        raise FileError([f"{path}: {error}"]) from None
    return document, text


def _parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Parse TOML. Raise FileError, with a hint, for bad syntax, and ValueError for a value too deep or too long."""
    try:
        return tomllib.loads(text if text.endswith("\n") else text + "\n")
    except tomllib.TOMLDecodeError as error:
        raise FileError([f"{path}, {_explain_syntax_error(str(error), text)}"]) from None
    except (RecursionError, ValueError):
        raise ValueError("a value is nested too deeply or is too long") from None


def _explain_syntax_error(error: str, text: str) -> str:
    """Reword tomllib's error message for a user: the place, the line's text, the cause and a hint."""
    cause, _, place = error.removesuffix(")").rpartition(" (at ")
    cause = cause[:1].lower() + cause[1:200]
    cause = cause.replace("cannot overwrite a value", "a key is given twice, or a heading is missing above it")
    if not (found := re.match(r"line (\d+)", place)):
        return f"at the end: this is not valid TOML: {cause}"
    number = int(found[1])
    line = text.split("\n", number)[number - 1 : number]
    start = "".join(line)[:1000]
    hint = next((f"; {hint}" for pattern, hint in _SYNTAX_HINTS.items() if re.search(pattern, start)), "")
    return f"{place}: {quoted(start.strip())} is not valid TOML: {cause}{hint}"
