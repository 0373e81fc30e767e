"""Numbers and text from another program's file, which may hold anything."""

from collections.abc import Callable
from typing import Any

from game.schema.reading import MOST_FAULTS, as_flag, printable, quoted

# A function that reads one value; a list of one shape; or a table's shapes by key, with "!" if it is needed.
Shape = Callable[[Any], Any] | list[Any] | dict[str, Any]
_LARGEST = 1e9


class MisshapenError(Exception):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(faults)
        self.faults = faults


def number(value: Any) -> float:
    try:
        if abs(found := float(value)) <= _LARGEST:
            return found
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{quoted(value)} stands where a number of a sensible size should")


def whole(value: Any) -> int:
    return round(number(value))


def bits(value: Any) -> int:
    """A whole number of 32 bits, whether it is written with a sign or without."""
    try:
        if (found := float(value)).is_integer() and abs(found) < 1 << 32:
            return int(found) & 0xFFFFFFFF
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{quoted(value)} stands where a whole number should")


def flag(value: Any) -> bool:
    return bool(int(value)) if value in (0, 1, "0", "1") else as_flag(value)


def point(value: Any) -> complex:
    return complex(number(value["x"]), number(value["y"]))


def words(value: Any) -> str:
    return printable(value).strip() if isinstance(value, str) else ""


def keyword(value: Any) -> str:
    return words(value).lower()


def anything(value: Any) -> Any:
    return value


POINT = {"x!": number, "y!": number}


def respelt(table: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in table.items()}


def shaped(value: Any, shape: Shape) -> Any:
    """The parts that the shape names, in its spelling and types. A null counts as left out.

    Raises MisshapenError with every fault, each placed as in portals[2].bounds.
    """
    faults: list[str] = []

    def fault(place: tuple[Any, ...], cause: str) -> None:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
        faults.append(f"{path}: {cause}" if path else cause)
        if len(faults) >= MOST_FAULTS:
            raise MisshapenError(faults)

    def read(value: Any, shape: Shape, place: tuple[Any, ...]) -> Any:
        if callable(shape):
            try:
                return shape(value)
            except ValueError as error:
                return fault(place, str(error))
        if isinstance(shape, list):
            if not isinstance(value, list):
                return fault(place, f"{quoted(value)} should be a list")
            return [read(one, shape[0], (*place, at)) for at, one in enumerate(value) if one is not None]
        if not isinstance(value, dict):
            return {} if value == [] and "*" in shape else fault(place, f"{quoted(value)} should be a table")
        given, found = respelt(value), {}
        if "*" in shape:  # any keys
            return {key: read(one, shape["*"], (*place, key)) for key, one in given.items() if one is not None}
        for written, inner in shape.items():
            if given.get(key := written.rstrip("!")) is not None:
                found[key] = read(given[key], inner, (*place, key))
            elif key != written:
                fault(place, f'the key "{key}" is missing')
        return found

    found = read(value, shape, ())
    if faults:
        raise MisshapenError(faults)
    return found
