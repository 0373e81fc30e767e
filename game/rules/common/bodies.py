"""Reading the keys that go by hit location, and a picture to suit a body."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from game.engine.reading import Table, plain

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
