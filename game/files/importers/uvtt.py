"""Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

import math
import re
from collections import defaultdict
from itertools import pairwise
from typing import Any

from game.board.base import METRES_PER_SQUARE
from game.board.map import Lamp, Picture
from game.files.importers.draft import Draft, check_size
from game.files.importers.segments import Point, Segment
from game.files.importers.tracing import check_pieces, trace
from game.files.importers.values import POINT, anything, flag, number, point, shaped, words
from game.files.pictures import ending, from_base64, sound_size

_THICKEST_DOOR = 0.5  # squares
_WALLS = ("line_of_sight", "objects_line_of_sight")
_SHAPE = {
    "resolution!": {"map_size!": POINT, "map_origin": POINT},
    "image": anything,
    **{key: [[POINT]] for key in _WALLS},
    "portals": [{"bounds!": [POINT], "closed": flag, "open": flag}],
    "lights": [{"position!": POINT, "range": number}],
    "environment": {"ambient_light": words},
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
    if isinstance(image := data.get("image"), str) and (image := image.strip()):
        content = from_base64(image.partition(",")[2] if image.startswith("data:") else image)
        draft.picture = Picture(content, sound_size(content), 0, 0, size.real, f"map{ending(content)}")
    else:
        draft.notes.append("The file has no picture, so the floor is painted as stone.")

    lines = [line for key in _WALLS for line in data.get(key, ())]
    walls = [piece for line in lines for piece in pairwise(point(at) - origin for at in line)]
    portals: dict[bool, list[Segment]] = {True: [], False: []}
    ajar: set[Segment] = set()
    for place, portal in enumerate(data.get("portals", ())):
        if not portal["bounds"]:
            raise ValueError(f"portals[{place}].bounds: there are no points")
        start, end = (point(portal["bounds"][which]) - origin for which in (0, -1))
        portals[portal.get("closed", True)].append((start, end))
        if portal.get("open"):  # our own export's key
            ajar.add((start, end))
    trace(draft, walls, _without_outlines(portals[True]), _without_outlines(portals[False]), ajar)
    if draft.windows:
        draft.notes.append("Portals that are not closed became windows; any of them may be meant as an open door.")
    if not draft.walls:
        draft.notes.append("The file has no walls on the map.")
    _light(draft, data, origin)
    draft.notes.append("The format has no terrain: every square is open ground, even outside the walls.")
    return draft


def _without_outlines(portals: list[Segment]) -> list[Segment]:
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
    lights = data.get("lights") or ()
    for light in lights:
        at = point(light["position"]) - origin
        if 0 <= at.real < len(draft.rows[0]) and 0 <= at.imag < len(draft.rows):
            metres = round(number(light.get("range", 3)) * METRES_PER_SQUARE)
            draft.lamps.append(Lamp((int(at.real), int(at.imag)), min(200, max(1, metres))))
    draft.tell(len(draft.lamps), "Lights moved to the middle of a square, without their colours")
    draft.tell(len(lights) - len(draft.lamps), "Lights that lie off the map, left out")
    ambient = words((data.get("environment") or {}).get("ambient_light"))
    # With no lights of its own, a dark map could not be played.
    if draft.lamps and re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", ambient):
        brightness = max(bytes.fromhex(ambient[-6:]))  # AARRGGBB
        draft.light = "dark" if brightness < 70 else "dim" if brightness < 170 else "lit"
        if draft.light != "lit":
            draft.notes.append(f"The ambient light makes the map {draft.light} away from its lights.")
