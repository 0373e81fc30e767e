"""Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, get_args

from game.board.base import METRES_PER_SQUARE
from game.board.map import SOLID, TERRAIN, DoorState, Lamp, Picture
from game.disk.pictures import ending, from_base64, sound_size
from game.importers.draft import Draft, check_size, joined
from game.importers.segments import Point, Segment, square_of
from game.importers.tracing import check_pieces, trace
from game.importers.values import POINT, Shape, anything, flag, keyword, number, point, shaped, whole, words
from game.scenario.maps import DOOR_KINDS, GROUNDS
from game.schema.reading import quoted

OWN_KEY = "spearpoint"  # under which our export writes what the format has no field for
_THICKEST_DOOR = 0.5  # squares
_NAME = re.compile(r"\.\w{3,4}$|^https?://")  # of a file or a web page; base64 has no dot or colon
_LONGEST_NAME = 2000
_WALLS = ("line_of_sight", "objects_line_of_sight")


def _one_of(choices: tuple[str, ...]) -> Shape:
    def read(value: Any) -> str:
        if keyword(value) not in choices:
            raise ValueError(f"{quoted(value)} should be one of {', '.join(choices)}")
        return keyword(value)

    return read


_SHAPE = {
    "resolution!": {"map_size!": POINT, "map_origin": POINT},
    "image": anything,
    **{key: [[POINT]] for key in _WALLS},
    "portals": [
        {
            "bounds!": [POINT],
            "closed": flag,
            "open": flag,
            OWN_KEY: {"state": _one_of(get_args(DoorState)), "kind": _one_of(DOOR_KINDS)},
        }
    ],
    "lights": [{"position!": POINT, "range": number}],
    "environment": {"ambient_light": words},
    OWN_KEY: {"rows!": [words], "heights": [words], "ground": _one_of(GROUNDS), "walls_beside_solid": [[whole]]},
}


def read_uvtt(data: dict[str, Any]) -> Draft:
    written = [line for key in _WALLS if isinstance(data.get(key), list) for line in data[key]]
    check_pieces(sum(len(line) - 1 for line in written if isinstance(line, list)))  # before the slow work
    data = shaped(data, _SHAPE)
    resolution = data["resolution"]
    size, origin = point(resolution["map_size"]), point(resolution.get("map_origin") or {"x": 0, "y": 0})
    width, height = math.ceil(size.real - 0.05), math.ceil(size.imag - 0.05)
    check_size(width, height)
    draft = Draft("Universal VTT", ["." * width] * height)
    _picture(draft, data.get("image"), size.real)
    walls, objects = (
        [piece for line in data.get(key, ()) for piece in pairwise(point(at) - origin for at in line)] for key in _WALLS
    )
    doors, windows = _portals(data.get("portals", ()), origin)
    # Arkenforge lists its walls among the objects, so there an outline may well be a room.
    trace(draft, walls + objects, doors, windows, objects if walls or not doors else ())
    if not (draft.walls or any("#" in row for row in draft.rows)):
        draft.notes.append("The file has no walls on the map.")
    _light(draft, data, origin)
    if OWN_KEY in data:
        _terrain(draft, data[OWN_KEY])
    else:
        draft.tell_at(
            draft.windows, "Openings taken for windows, though the file would write an open door the same way"
        )
        draft.notes.append("The format has no terrain: the floor is open ground, even outside the walls.")
    return draft


def _picture(draft: Draft, image: Any, squares: float) -> None:
    image = image.strip() if isinstance(image, str) else ""
    if not image:
        draft.notes.append("The file has no picture, so the floor is painted as stone.")
        return
    try:
        content = from_base64(image.partition(",")[2] if image.startswith("data:") else image)
        draft.picture = Picture(content, sound_size(content), 0, 0, squares, f"map{ending(content)}")
    except ValueError:
        if len(image) > _LONGEST_NAME or not _NAME.search(image):
            raise
        draft.notes.append(
            f'The file only names its picture, "{image}", so the floor is painted as stone. '
            "Choose the picture on the editor's Map tab."
        )


def _portals(portals: Any, origin: Point) -> tuple[dict[Segment, tuple[DoorState, str]], list[Segment]]:
    """The doors, each with its state and kind, and the windows."""
    doors: dict[Segment, tuple[DoorState, str]] = {}
    windows = []
    for place, portal in enumerate(portals):
        if not portal["bounds"]:
            raise ValueError(f"portals[{place}].bounds: there are no points")
        start, end = (point(portal["bounds"][which]) - origin for which in (0, -1))
        if portal.get("closed", True):
            own = portal.get(OWN_KEY, {})
            doors[start, end] = own.get("state", "open" if portal.get("open") else "shut"), own.get("kind", "wooden")
        else:
            windows.append((start, end))
    return {door: doors.get(door, ("shut", "wooden")) for door in _without_outlines(doors)}, _without_outlines(windows)


def _terrain(draft: Draft, own: dict[str, Any]) -> None:
    """Take back the terrain that our own export wrote, in place of the outlines round its solid squares."""
    for key, symbols in ("rows", "".join(TERRAIN)), ("heights", "0123456789"):
        if key in own and (
            list(map(len, own[key])) != list(map(len, draft.rows)) or set("".join(own[key])) - {*symbols}
        ):
            draft.notes.append(f"The terrain is left out, since {OWN_KEY}.{key} does not fit the map.")
            return
    draft.rows, draft.heights, draft.ground = own["rows"], own.get("heights", ()), own.get("ground", draft.ground)
    solid = {(x, y) for y, row in enumerate(own["rows"]) for x, one in enumerate(row) if TERRAIN[one].metres == SOLID}
    thin = {tuple(edge) for edge in own.get("walls_beside_solid", ())}
    edges = (edge for wall in draft.walls for edge in wall.edges())
    draft.walls = joined(edge for edge in edges if edge in thin or solid.isdisjoint(edge.sides()))


def _without_outlines(portals: Iterable[Segment]) -> list[Segment]:
    """Arkenforge draws a door as the four sides of a thin box. Each such box becomes the line down its middle."""

    def rounded(at: Point) -> Point:
        return complex(round(at.real, 3), round(at.imag, 3))

    sides = {frozenset(map(rounded, portal)): portal for portal in portals}
    joints: defaultdict[Point, list[Point]] = defaultdict(list)
    for one, other in (side for side in sides if len(side) == 2):
        joints[one].append(other)
        joints[other].append(one)
    middles = []
    for corner, neighbours in joints.items():
        if len(neighbours) != 2:
            continue
        near, far = sorted(neighbours, key=lambda at: abs(at - corner))
        opposite = next((at for at in joints[near] if at != corner), corner)
        box = {frozenset(side) for side in pairwise((corner, near, opposite, far, corner))}
        if len(box) == 4 and abs(near - corner) < _THICKEST_DOOR and all(side in sides for side in box):
            middles.append(((corner + near) / 2, (far + opposite) / 2))
            for side in box:
                del sides[side]
    return [*sides.values(), *middles]


def _light(draft: Draft, data: dict[str, Any], origin: Point) -> None:
    off_map = []
    for light in data.get("lights", ()):
        x, y = square_of(point(light["position"]) - origin)
        if 0 <= x < len(draft.rows[0]) and 0 <= y < len(draft.rows):
            metres = round(light.get("range", 3) * METRES_PER_SQUARE)
            draft.lamps.append(Lamp((x, y), min(200, max(1, metres))))
        else:
            off_map.append((x, y))
    if OWN_KEY not in data:
        draft.tell_at(
            (lamp.at for lamp in draft.lamps), "Lights moved to the middle of a square, without their colours"
        )
    draft.tell_at(off_map, "Lights that lie off the map, left out")
    ambient = data.get("environment", {}).get("ambient_light", "")
    if re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", ambient):
        brightness = max(bytes.fromhex(ambient[-6:]))  # AARRGGBB
        draft.light = "dark" if brightness < 70 else "dim" if brightness < 170 else "lit"
        if draft.light != "lit":
            where = "away from its lights" if draft.lamps else "everywhere, since it has no lights"
            draft.notes.append(f"The ambient light makes the map {draft.light} {where}.")
    elif ambient:
        draft.notes.append(f"The ambient light {quoted(ambient)} is not a colour, so the map is lit.")
