"""Reading the keys that go by hit location, and a picture to suit a body."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from game.schema.reading import Table, plain

T = TypeVar("T")
OWN_BODY = "its own"  # the name of hit locations that are listed in the figure's entry
_ART = {
    "swarm": "rat-swarm",
    "horse": "horse",
    "tailed": "crocodile",
    "winged": "dragon",
    "elephant": "elephant",
    "vehicle": "car",
}


class Location(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str: ...

    @property
    def is_vital(self) -> bool: ...


def by_part(entry: Table, key: str, parts: Sequence[Location], convert: Callable[[Any], T], none: T) -> tuple[T, ...]:
    """One value for the whole body, or a table by part, in which "all", "arms" and "legs" stand for several."""
    if not isinstance(entry.data.get(plain(key)), dict):
        return (entry.read(key, convert, none),) * len(parts)
    table = entry.table(key)
    everywhere = table.read("all", convert, none)
    values = tuple(
        table.read(
            part.name, convert, everywhere if part.is_vital else table.read(f"{part.kind}s", convert, everywhere)
        )
        for part in parts
    )
    if not entry.faulty & {"like", "shape", "body"}:  # or else the locations are not known
        table.finish("location")
    return values


def usual_art(body: str, size: tuple[int, int]) -> str:
    if body == "humanoid":
        return ("swordsman", "giant", "colossus", "titan")[min(*size, 4) - 1]
    return _ART.get(body) or ("wolf", "bear", "elephant", "behemoth")[min(max(size), 4) - 1]


def keyed_by_part(parts: Sequence[Location], values: Sequence[T]) -> dict[str, T]:
    """As `by_part` reads them, without those that are nothing."""
    return {part.name: value for part, value in zip(parts, values, strict=True) if value}


def spelt_out(value: Any, parts: Sequence[Location]) -> dict[str, Any]:
    """A value for `by_part` as the designer has it: a table, without sets such as "arms" or parts that are gone."""
    if not isinstance(value, dict):
        return {"all": value}
    given = {plain(key): one for key, one in value.items()}
    found = {"all": given.get("all")}
    for part in parts:
        found[part.name] = given.get(part.name, None if part.is_vital else given.get(f"{part.kind}s"))
    return {key: one for key, one in found.items() if one is not None}
