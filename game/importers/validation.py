"""Validates the parsed JSON of another program's file, which may hold anything, against a schema."""

from collections.abc import Callable
from typing import Any

from game.schema.reading import MOST_FAULTS, as_flag, printable, quoted

# A schema is a function that converts one value, a list that holds its items' schema, or a table of schemas by key.
# A key that ends in "!" is required, and "*" stands for any key.
Schema = Callable[[Any], Any] | list[Any] | dict[str, Any]
_LARGEST = 1e9


class FormatError(Exception):
    """Lists the places at which a file does not follow its format."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(faults)
        self.faults = faults


def as_float(value: Any) -> float:
    """Convert a value to a float, or raise ValueError if it is not a number or is absurdly large."""
    try:
        if abs(found := float(value)) <= _LARGEST:
            return found
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{quoted(value)} stands where a number of a sensible size should")


def as_int(value: Any) -> int:
    """Convert a value to the nearest whole number, or raise ValueError as `as_float` does."""
    return round(as_float(value))


def as_uint32(value: Any) -> int:
    """Convert a 32-bit whole number, written with or without a sign, to its unsigned value."""
    try:
        if (found := float(value)).is_integer() and abs(found) < 1 << 32:
            return int(found) & 0xFFFFFFFF
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{quoted(value)} stands where a whole number should")


def as_bool(value: Any) -> bool:
    """Convert 0, 1, or a value such as true or "no" to a bool, or raise ValueError."""
    return bool(int(value)) if value in (0, 1, "0", "1") else as_flag(value)


def as_point(value: Any) -> complex:
    """Convert a table with "x" and "y" to the complex number x + y * 1j."""
    return complex(as_float(value["x"]), as_float(value["y"]))


def as_text(value: Any) -> str:
    """Return a string without control characters or outer spaces, and "" for any other value."""
    return printable(value).strip() if isinstance(value, str) else ""


def as_keyword(value: Any) -> str:
    """Return a string trimmed and in lower case, and "" for any other value."""
    return as_text(value).lower()


def unchanged(value: Any) -> Any:
    """Return the value as it is. In a schema, this accepts anything."""
    return value


POINT = {"x!": as_float, "y!": as_float}


def lowercase_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in table.items()}


def validate(value: Any, schema: Schema) -> Any:
    """Return the parts of the value that the schema names, converted to its types. A null counts as left out.

    Raise FormatError with every fault and its place, such as portals[2].bounds.
    """
    faults: list[str] = []

    def add_fault(place: tuple[Any, ...], cause: str) -> None:
        """Record a fault at this key path, and raise FormatError at once if the faults have reached their limit."""
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
        faults.append(f"{path}: {cause}" if path else cause)
        if len(faults) >= MOST_FAULTS:
            raise FormatError(faults)

    def read_part(value: Any, schema: Schema, place: tuple[Any, ...]) -> Any:
        """Convert one part of the value by its schema, and record any fault under its `place`."""
        if callable(schema):
            try:
                return schema(value)
            except ValueError as error:
                return add_fault(place, str(error))
        if isinstance(schema, list):
            if not isinstance(value, list):
                return add_fault(place, f"{quoted(value)} should be a list")
            return [read_part(one, schema[0], (*place, at)) for at, one in enumerate(value) if one is not None]
        if not isinstance(value, dict):
            return {} if value == [] and "*" in schema else add_fault(place, f"{quoted(value)} should be a table")
        given, found = lowercase_keys(value), {}
        if "*" in schema:  # any keys
            return {key: read_part(one, schema["*"], (*place, key)) for key, one in given.items() if one is not None}
        for written, inner in schema.items():
            if given.get(key := written.rstrip("!")) is not None:
                found[key] = read_part(given[key], inner, (*place, key))
            elif key != written:
                add_fault(place, f'the key "{key}" is missing')
        return found

    found = read_part(value, schema, ())
    if faults:
        raise FormatError(faults)
    return found
