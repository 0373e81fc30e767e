"""Makes a seat's records small: a position goes as its changes from the last, and each picture goes only once."""

from base64 import b64decode, b64encode
from typing import Any

import msgspec

from game.disk.pictures import picture_suffix
from game.view.updates import Update

# A packed value is plain JSON, except for an object with one of these keys. `_PLAIN` holds a real object's entries.
_PLAIN, _CHANGED, _RUNS, _PICTURE, _BYTES = "=", "~", "*", "#", "b"
_SHORTEST_WORTH_COMPARING = 4  # items in a list


class Packer:
    """The host's end of one connection."""

    def __init__(self) -> None:
        self._position: Any = None
        self._picture_numbers: dict[bytes, int] = {}
        self._new_pictures: list[bytes] = []

    def pack(self, update: Update) -> tuple[dict[str, Any], list[bytes]]:
        """Return the record ready for JSON, and the pictures that must be sent before it."""
        fields, self._new_pictures = msgspec.to_builtins(update, builtin_types=(bytes,)), []
        packed = {key: self._changes(self._position if key == "position" else None, one) for key, one in fields.items()}
        self._position = fields.get("position", self._position)
        return packed, self._new_pictures

    def _changes(self, old: Any, new: Any) -> Any:
        """Return a value packed as its changes from an older one, or whole if the two are not alike."""
        if isinstance(new, dict):
            if isinstance(old, dict) and list(old) == list(new):
                return {_CHANGED: {key: self._changes(old[key], one) for key, one in new.items() if one != old[key]}}
            return {_PLAIN: {key: self._changes(None, one) for key, one in new.items()}}
        if isinstance(new, list | tuple):
            if isinstance(old, list | tuple) and len(old) >= _SHORTEST_WORTH_COMPARING:
                return {_RUNS: self._runs(old, new)}
            return [self._changes(None, one) for one in new]
        return self._packed_bytes(new) if isinstance(new, bytes) else new

    def _runs(self, old: Any, new: Any) -> list[list[Any]]:
        """Return a list as runs: [first, end] copies those items of the old list, and [item] adds one."""
        runs: list[list[Any]] = []
        at = 0
        for item in new:
            found = next((number for number in range(at, min(at + 3, len(old))) if old[number] == item), None)
            if found is None:
                runs.append([self._changes(None, item)])
            elif runs and runs[-1][1:] == [found]:
                runs[-1][1] = at = found + 1
            else:
                runs.append([found, at := found + 1])
        return runs

    def _packed_bytes(self, data: bytes) -> dict[str, Any]:
        if not picture_suffix(data):
            return {_BYTES: b64encode(data).decode()}
        if data not in self._picture_numbers:
            self._picture_numbers[data] = len(self._picture_numbers)
            self._new_pictures.append(data)
        return {_PICTURE: self._picture_numbers[data]}


class Unpacker:
    """The guest's end of one connection."""

    def __init__(self) -> None:
        self.pictures: list[bytes] = []
        self._position: Any = None

    def unpack(self, packed: dict[str, Any]) -> Update:
        """Return the record. Raises ValueError if it was not packed properly."""
        try:
            fields = {
                key: self._value(self._position if key == "position" else None, one) for key, one in packed.items()
            }
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(f"a record cannot be unpacked ({error})") from None
        self._position = fields.get("position", self._position)
        update: Update = msgspec.convert(fields, Update, builtin_types=(bytes,))
        return update

    def _value(self, old: Any, packed: Any) -> Any:
        """Return the value that `Packer._changes` packed against this older one."""
        if isinstance(packed, list):
            return [self._value(None, one) for one in packed]
        if not isinstance(packed, dict):
            return packed
        ((kind, content),) = packed.items()
        if kind == _PLAIN:
            return {key: self._value(None, one) for key, one in content.items()}
        if kind == _CHANGED:
            return old | {key: self._value(old[key], one) for key, one in content.items()}
        if kind == _RUNS:
            return self._list_from_runs(old, content)
        return self.pictures[content] if kind == _PICTURE else b64decode(content)

    def _list_from_runs(self, old: list[Any], runs: list[list[Any]]) -> list[Any]:
        items, at = [], 0
        for run in runs:
            if len(run) == 1:
                items.append(self._value(None, run[0]))
            elif at <= run[0] < run[1]:  # nothing is copied twice, so a small message cannot make a huge list
                items += old[run[0] : (at := run[1])]
            else:
                raise ValueError("a list's runs are out of order")
        return items
