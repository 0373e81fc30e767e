"""Numbers and text from another program's file, which may hold anything."""

from typing import Any

from game.engine.reading import quoted

_LARGEST = 1e9


def number(value: Any) -> float:
    try:
        if abs(found := float(value)) <= _LARGEST:
            return found
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{quoted(value)} stands where a number of a sensible size should")


def whole(value: Any) -> int:
    return round(number(value))


def point(value: Any) -> complex:
    return complex(number(value["x"]), number(value["y"]))


def words(value: Any) -> str:
    return value.strip() if isinstance(value, str) else ""
