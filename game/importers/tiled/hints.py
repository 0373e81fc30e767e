"""Guesses what blocks the way from a Tiled map's names, classes and custom properties. Tiled gives them no meaning."""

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


def is_marked_solid(data: dict[str, Any], otherwise: bool | None = None) -> bool | None:
    """Say whether a layer's, tile's or object's custom properties mark it solid; if silent, return `otherwise`."""
    answers = set(_solid_flags(data.get("properties", {})))
    return any(answers) if answers else otherwise


def _solid_flags(properties: dict[str, Any]) -> Iterator[bool]:
    """Yield, for each custom property such as "solid" or "walkable", whether it means that the thing blocks."""
    for written, value in properties.items():
        if isinstance(value, dict):  # the members of a class
            yield from _solid_flags(value)
        elif (answer := _ANSWERS.get(str(value).strip().lower())) is not None:
            if _SOLID_PROPERTY.fullmatch(name := written.strip().lower()):
                yield answer
            elif _OPEN_PROPERTY.fullmatch(name):
                yield not answer


def class_of(data: dict[str, Any]) -> str:
    """Return the Tiled class of an object or a tile, or "" if it has none."""
    return str(data.get("class") or data.get("type") or "")[:_LONGEST_CLASS]


def is_wall_name(name: str) -> bool:
    """Say whether a name suggests blocking, as "walls" or "collision" does, and not "no collision" or "wall shadow"."""
    return bool(_BLOCKS.search(name)) and not denies_blocking(name) and not _ORNAMENT.search(name)


def is_collision_layer_name(name: str) -> bool:
    """Say whether a layer's name shows that it only marks collisions, and is no part of the art."""
    return bool(_COLLISION.search(name)) and is_wall_name(name)


def denies_blocking(name: str) -> bool:
    """Say whether a name says that something does not block, as "no collision" does."""
    return bool(_DENIED.search(name))


def is_floor_name(name: str) -> bool:
    return bool(_FLOOR.search(name))


def is_door_name(name: str) -> bool:
    """Say whether a name means a door, gate or portcullis, and not a wall or a part such as "door frame"."""
    words = _words_in_name(name)
    return not _DOORS.isdisjoint(words) and _BESIDE_DOORS.isdisjoint(words) and not is_wall_name(name)


def is_marker_name(name: str) -> bool:
    """Say whether a name, such as "spawn" or "trigger", marks a place and not an obstacle."""
    return not _MARKERS.isdisjoint(_words_in_name(name)) and not is_obstacle_name(name)


def is_obstacle_name(name: str) -> bool:
    """Say whether a name suggests a wall, or a solid thing such as a pillar, tree or crate."""
    return is_wall_name(name) or not _OBSTACLES.isdisjoint(_words_in_name(name))


def _words_in_name(name: str) -> set[str]:
    """Split a name into lower-case words, and give each both as written and without a final "s"."""
    return {form for word in map(str.lower, _WORD.findall(name)) for form in (word, word.removesuffix("s"))}
