"""What stands on the table at one moment, and what a battle is about."""

from msgspec import Struct

from game.engine.display import DeclaredAction, DroppedItem, LightArea, Miniature, Track, TurnPlace, Zone
from game.view.gm import GmMarks
from game.view.ground import Ground


class Position(Struct, frozen=True):
    sides: tuple[str, ...]
    round: int
    ground: Ground
    miniatures: tuple[Miniature, ...]
    fallen: dict[str, str]  # why each miniature that is out of the fight is so
    dropped_items: tuple[DroppedItem, ...]
    patches: tuple[LightArea, ...]
    zones: tuple[Zone, ...]
    turn_order: tuple[TurnPlace, ...] = ()
    track: Track | None = None
    declared: tuple[DeclaredAction, ...] = ()
    gm_marks: GmMarks | None = None  # only for a GM's seat


class Briefing(Struct, frozen=True):
    """What every side is told before the battle."""

    title: str
    text: str
    objectives: dict[str, str]  # how each side wins, in words
    round_limit: int
    miniatures: tuple[Miniature, ...]  # those that every side can see at the start
