"""Writes figures and items as plain data for an event to hold, and reads them back."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec


def plain_data(value: object) -> Any:
    """Return the value as a save would give it back: JSON's types only, with sets and keys in a fixed order."""
    return msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))


def stored_fields(record: msgspec.Struct) -> dict[str, Any]:
    """Return as plain data those fields of a record that differ from their defaults."""
    stored = {}
    for name, field in _fields_of(type(record)).items():
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if getattr(record, name) != default:
            stored[name] = plain_data(getattr(record, name))
    return stored


def typed_fields(kind: type, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Convert stored fields to the types that a Struct class declares for them. Raises ValueError or KeyError."""
    return {name: msgspec.convert(value, _fields_of(kind)[name].type, str_keys=True) for name, value in stored.items()}


@cache
def _fields_of(kind: Any) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}
