"""Which sound goes with an event."""

from game.engine.display import Line
from game.engine.events import DoorChanged, Event, Moved, RoundBegan, TakenOut
from game.view.updates import Sound

# A swing sounds as a miss does.
_BY_CUE: dict[str, Sound] = {
    "lunge": "miss",
    "missile": "shot",
    "gunfire": "gunshot",
    "spell": "spell",
    "burst": "spell",
}


def sound_of(event: Event, line: Line | None) -> Sound | None:
    """Return the name of the sound for an event, if it has one."""
    match event:
        case Moved():
            return "step"
        case DoorChanged():
            return "door"
        case RoundBegan():
            return "dice"
        case TakenOut() if event.why and not event.leaves:
            return "fall"
    if event.wounds():
        return "blow"
    if line and line.cue and line.cue.text.lower().endswith("parry"):
        return "parry"
    return _BY_CUE.get(line.cue.kind) if line and line.cue else None
