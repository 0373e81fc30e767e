"""Log lines for the events that every ruleset shares."""

from game.engine.display import Cue, Line, Tone
from game.engine.events import (
    Arrived,
    DeploymentOrdered,
    Dismounted,
    DoorNoticed,
    Ended,
    Event,
    GroundHeld,
    Hid,
    Mounted,
    Noted,
    RoundBegan,
    Sighted,
    TakenOut,
)

_FATES = {
    "": "comes round",
    "dead": "is dead",
    "unconscious": "falls unconscious",
    "incapacitated": "is down, and out of the fight",
    "yielded": "yields",
    "escaped": "gets away",
    "routed": "leaves the field in the rout",
}


def floating_text(figure: str | None, text: str) -> Cue | None:
    """Return a cue that floats the text over the figure, or None if either is missing."""
    return Cue("float", figure, text=text) if figure and text else None


def figure_line(figure: str, text: str, rule: str, tone: Tone = "plain", *, shout: str = "", detail: str = "") -> Line:
    """Return a log line of the figure's name and then `text`. `shout` floats over the figure."""
    return Line(f"{figure} {text}", rule, tone, figure, (detail,) if detail else (), floating_text(figure, shout))


def wound_line(figure: str, part: str, damage: int, left: str, rule: str, working: tuple[str, ...]) -> Line:
    """Return the log line for a hit on a location. `left` words the hit points left, and `working` the damage's sum."""
    where = f"{figure}'s {part}"
    if not damage:
        return Line(
            f"{where} is struck, but not hurt.", "armour", "good", figure, working, floating_text(figure, "No harm")
        )
    text = f"{where} takes {damage}, and is at {left}."
    return Line(text, rule, "bad", figure, working, floating_text(figure, f"-{damage} {part}"))


def shared_line(event: Event) -> Line | None:
    """Return the log line for an event that all rulesets share, or None if it needs none."""
    match event:
        case Noted(rule, figure, text, _, tone, shout):
            return Line(text, rule, tone, figure, cue=floating_text(figure, shout))
        case RoundBegan(number):
            return Line(f"Round {number}", tone="heading")
        case TakenOut(figure, why, rule):
            return figure_line(
                figure, f"{_FATES.get(why, f'is {why}')}.", rule, "grave" if why else "good", shout=why.capitalize()
            )
        case Mounted(figure, target):
            return figure_line(figure, f"mounts {target}.", "mounted")
        case Dismounted(figure):
            return figure_line(figure, "is out of the saddle.", "mounted", "quiet")
        case Arrived(figure, _, rule):
            return figure_line(figure, f"{'takes up position' if rule == 'deployment' else 'arrives'}.", rule)
        case DeploymentOrdered(sides):
            return Line(f"The order of deployment is rolled: {', then '.join(sides)}.", "deployment")
        case Hid(figure, hidden):
            return figure_line(figure, f"{'slips into hiding' if hidden else 'is no longer hidden'}.", "sneaking")
        case Sighted(side, figure, True):
            return figure_line(figure, f"is sighted by {side}.", "sight", "quiet", shout="!")
        case DoorNoticed():
            return Line("A door is noticed.", "doors")
        case GroundHeld(side, rounds, rule):
            return Line(
                f"{side} held the ground for {rounds} round{'s' * (rounds > 1)}."
                if rounds
                else f"{side} lost hold of the ground.",
                rule,
            )
        case Ended(winner, reason, rule):
            return Line(f"{f'{winner} wins' if winner else 'A draw'}. {reason}", rule, "heading")
    return None
