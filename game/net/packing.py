"""Makes a seat's records small: a position goes as its changes from the last, and each picture goes only once."""

import dataclasses
import json
from base64 import b64decode, b64encode
from typing import Any, get_type_hints

import msgspec

from game.board.map import Map
from game.disk.pictures import picture_suffix
from game.view.ground import Ground
from game.view.position import Position
from game.view.updates import Frame, Reset, Update

# A change is a pair: one of these kinds, and its content.
_WHOLE, _FIELDS, _RUNS = "whole", "fields", "runs"
_FIELD_TYPES = {kind: get_type_hints(kind) for kind in (Position, Ground, Map)}  # these change field by field
# Bytes go as an object with this one key, which no name can be. It holds a picture's number, or else base64.
_BYTES = "\0"
_LONGEST_TUPLE = 600_000  # more than the largest map has edges


class Packer:
    """The host's end of one connection."""

    def __init__(self) -> None:
        self._position: Position | None = None
        self._picture_numbers: dict[bytes, int] = {}
        self._new_pictures: list[bytes] = []

    def pack(self, update: Update) -> tuple[bytes, list[bytes]]:
        """Return the record as JSON, and the pictures that must be sent before it."""
        self._new_pictures = []
        if isinstance(update, Frame | Reset):
            change, self._position = _change_between(self._position, update.position), update.position
            update = msgspec.structs.replace(update, position=change)
        fields = msgspec.to_builtins(update, builtin_types=(bytes,))
        return json.dumps(fields, separators=(",", ":"), default=self._packed_bytes).encode(), self._new_pictures

    def _packed_bytes(self, data: bytes) -> dict[str, int | str]:
        if not picture_suffix(data):
            return {_BYTES: b64encode(data).decode()}
        if data not in self._picture_numbers:
            self._picture_numbers[data] = len(self._picture_numbers)
            self._new_pictures.append(data)
        return {_BYTES: self._picture_numbers[data]}


def _change_between(old: Any, new: Any) -> tuple[str, Any]:
    """Return the change that turns one position, or part of one, into another."""
    if hints := _FIELD_TYPES.get(type(old)):
        pairs = ((name, getattr(old, name), getattr(new, name)) for name in hints)
        return _FIELDS, {name: _change_between(was, now) for name, was, now in pairs if was is not now and was != now}
    return (_RUNS, _runs(old, new)) if type(old) is tuple else (_WHOLE, new)


def _runs(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[list[Any]]:
    """Return a tuple as runs: [first, end] copies those items of the old tuple, and [item] adds one."""
    runs: list[list[Any]] = []
    at, kept = 0, None if len(old) == len(new) else set(new)
    for number, item in enumerate(new):
        if kept is None:
            at = number
        while kept and at < len(old) and old[at] is not item and old[at] not in kept:
            at += 1
        if at == len(old) or old[at] != item:
            runs.append([item])
        elif runs and runs[-1][1:] == [at]:
            runs[-1][1] = at = at + 1
        else:
            runs.append([at, at := at + 1])
    return runs


class Unpacker:
    """The guest's end of one connection. Whatever has not changed in a position stays the same object."""

    def __init__(self) -> None:
        self.pictures: list[bytes] = []
        self._position: Position | None = None

    def unpack(self, packed: bytes) -> Update:
        """Return the record. Raises ValueError if it was not packed properly."""
        try:
            fields = json.loads(packed, object_hook=self._with_bytes, parse_constant=int)  # which refuses NaN
            if "position" in fields:
                fields["position"] = self._position = _changed(self._position, Position, *fields["position"])
            update: Update = _converted(fields, Update)
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(f"a record cannot be unpacked ({error})") from None
        return update

    def _with_bytes(self, entries: dict[str, Any]) -> Any:
        """Return the bytes that a JSON object stands for, or the object itself if it is an ordinary one."""
        if (packed := entries.get(_BYTES)) is None:
            return entries
        if isinstance(packed, int):
            return self.pictures[packed]
        if picture_suffix(data := b64decode(packed)):
            raise ValueError("a picture came without being checked")
        return data


def _changed(old: Any, hint: Any, kind: str, content: Any) -> Any:
    """Return a value of the type `hint`, made from an older one and a change."""
    if kind == _FIELDS and (hints := _FIELD_TYPES.get(type(old))):
        fields = {name: _changed(getattr(old, name), hints[name], *change) for name, change in content.items()}
        return dataclasses.replace(old, **fields) if isinstance(old, Map) else msgspec.structs.replace(old, **fields)
    if kind == _RUNS and type(old) is tuple:
        return _tuple_from_runs(old, hint, content)
    if kind != _WHOLE:
        raise ValueError("a change does not fit the last position")
    return _converted(content, hint)


def _tuple_from_runs(old: tuple[Any, ...], hint: Any, runs: list[list[Any]]) -> tuple[Any, ...]:
    added = iter(_converted([run[0] for run in runs if len(run) == 1], hint))
    items, at = [], 0
    for run in runs:
        if len(run) == 1:
            items.append(next(added))
        elif at <= run[0] < run[1]:  # nothing is copied twice, so a small message cannot make a huge tuple
            items += old[run[0] : (at := run[1])]
        else:
            raise ValueError("a list's runs are out of order")
    if len(items) > _LONGEST_TUPLE:
        raise ValueError("a list is too long")
    return tuple(items)


def _converted(value: Any, hint: Any) -> Any:
    """Return plain data as the type `hint`. Raises ValueError if it is not of that type."""
    return msgspec.convert(value, hint, builtin_types=(bytes,))
