"""What the names, classes and custom properties in a Tiled map say about blocking. Tiled gives them no meaning."""

import re
from collections.abc import Iterator
from typing import Any

_SOLID_PROPERTY = re.compile(
    r"(is.?|has.?)?(collides?|collid(able|er)|collisions?|solid|block(s|ed|ing)?|wall|obstacle|impassable|unwalkable)"
)
_OPEN_PROPERTY = re.compile(r"(is.?)?(walkable|passable)")
_LONGEST_CLASS = 100  # characters
_ANSWERS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}

_COLLISION = re.compile(r"colli[sd]", re.I)
_BLOCKS = re.compile(r"colli[sd]|wall(?!paper)|block|obstac|solid|impass|barrier", re.I)
_DENIED = re.compile(r"\b(no|non|not|un)[ _-]?(colli|wall|block|solid)", re.I)
_ORNAMENT = re.compile(r"shadow|decor", re.I)
_FLOOR = re.compile(r"floor|(?<!fore)ground|bottom|terrain", re.I)

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # so that "PlayerStart" and "spawn_2" are split
_DOORS = {"door", "gate", "portcullis"}
_BESIDE_DOORS = {"frame", "post", "pillar", "column", "jamb", "side", "house", "tower"}
_MARKERS = {"spawn", "spawner", "spawnpoint", "player", "enemy", "npc", "trigger", "sensor", "marker", "waypoint"}
_OBSTACLES = {
    *("pillar", "column", "post", "statue", "fence", "tree", "trunk", "stump", "rock", "stone", "boulder"),
    *("barrel", "crate", "box", "table", "altar", "well"),
}


def solidity(data: dict[str, Any], otherwise: bool | None = None) -> bool | None:
    """Whether the custom properties say that this is solid. `otherwise` is given if they say nothing."""
    answers = set(_answers(data.get("properties", {})))
    return any(answers) if answers else otherwise


def _answers(properties: dict[str, Any]) -> Iterator[bool]:
    for written, value in properties.items():
        if isinstance(value, dict):  # the members of a class
            yield from _answers(value)
        elif (answer := _ANSWERS.get(str(value).strip().lower())) is not None:
            if _SOLID_PROPERTY.fullmatch(name := written.strip().lower()):
                yield answer
            elif _OPEN_PROPERTY.fullmatch(name):
                yield not answer


def class_of(data: dict[str, Any]) -> str:
    """Of an object or a tile."""
    return str(data.get("class") or data.get("type") or "")[:_LONGEST_CLASS]


def names_walls(name: str) -> bool:
    return bool(_BLOCKS.search(name)) and not denies_blocking(name) and not _ORNAMENT.search(name)


def names_collisions(name: str) -> bool:
    """Such a layer is a guide, and no part of the art."""
    return bool(_COLLISION.search(name)) and names_walls(name)


def denies_blocking(name: str) -> bool:
    return bool(_DENIED.search(name))


def names_floor(name: str) -> bool:
    return bool(_FLOOR.search(name))


def names_door(name: str) -> bool:
    words = _words(name)
    return not _DOORS.isdisjoint(words) and _BESIDE_DOORS.isdisjoint(words) and not names_walls(name)


def names_marker(name: str) -> bool:
    return not _MARKERS.isdisjoint(_words(name)) and not names_obstacle(name)


def names_obstacle(name: str) -> bool:
    return names_walls(name) or not _OBSTACLES.isdisjoint(_words(name))


def _words(name: str) -> set[str]:
    """In lower case, each as written and without a plural's ending."""
    return {form for word in map(str.lower, _WORD.findall(name)) for form in (word, word.removesuffix("s"))}
