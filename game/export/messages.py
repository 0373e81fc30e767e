"""Says what an export has left out. It works from the export's contents, so it cannot give a secret away."""

from collections.abc import Sequence
from dataclasses import astuple

from game.board.map import DEEP_WATER, OPEN_COST, TERRAIN
from game.export.contents import ExportContents
from game.export.options import Kind
from game.export.uvtt import OPEN_DOORS
from game.importers.draft import list_places
from game.render.missing_letters import missing_letter_warnings
from game.view.ground import UNKNOWN


def what_was_left_out(contents: ExportContents, kind: Kind, side: str) -> list[str]:
    """Return a sentence or two on each thing that the file does not hold."""
    notes, zones = contents.secrets and contents.secrets.notes, contents.position.zones
    texts = [contents.briefing.title, contents.briefing.text, notes, contents.map.notes, zones]
    return [
        *(_uvtt_losses(contents) if kind == "uvtt" else ()),
        *(_fog_losses(contents.position.ground.sight, side) if contents.position.ground.sight else ()),
        *missing_letter_warnings([texts, list(map(astuple, contents.cards))]),
    ]


def _fog_losses(sight: bytes, side: str) -> list[str]:
    """Return sentences on what fog of war has kept out of a players' export, and on the options that would show it."""
    viewer = side or "every side"
    if UNKNOWN not in sight:
        found = [f"Under fog of war, only the figures that {viewer} can see are shown."]
    elif sight.count(UNKNOWN) < len(sight):
        found = [f"Ground was left out: under fog of war, only the ground and figures that {viewer} knows are shown."]
    else:
        found = [f"The map is blank: under fog of war, there is no ground that {viewer} has explored."]
    found += [] if side else ["For one side's map, choose the players' side (--side NAME)."]
    return [*found, "For the whole map, turn fog off (--no-fog). For its secrets too, use the GM's view (--view gm)."]


def _uvtt_losses(contents: ExportContents) -> list[str]:
    """Return a sentence for each feature of the map that a Universal VTT file cannot carry."""
    map, states, secret = contents.map, contents.position.ground.doors, contents.secret_doors
    known = [(door.wall, states[n]) for n, door in enumerate(map.doors) if n not in secret]
    placed: dict[str, Sequence[Sequence[int]]] = {
        "Other programs will show open doors as shut": [wall for wall, state in known if state in OPEN_DOORS],
        "Other programs will not lock the locked doors": [wall for wall, state in known if state == "locked"],
        "Secret doors are written as doors that other programs will not hide": [map.doors[n].wall for n in secret],
        "The text of the GM's notes is left out": [note.at for note in map.notes],
    }
    lost = [f"{what}, at {list_places(places)}." for what, places in placed.items() if places]
    if not contents.secrets:
        lost.append("The players' view writes any secret door as a wall, and leaves out any notes for the GM.")
    if map.heights or any(TERRAIN[one].cost > OPEN_COST or one == DEEP_WATER for one in set("".join(map.rows))):
        lost.append("Other programs will have rough ground, water and heights only in the picture.")
    if contents.cards:
        lost.append("The format has no figures, sides or objectives.")
    return lost
