"""Figures and short cuts for the tests of movement, missiles, magic and ground.

An average human has MOV 8, 2 actions, no damage modifier, and 5 hit points in a leg, 7 in the chest.
"""

from game.board.base import Base
from game.engine.questions import Plan
from tests.table import figure

SKILLS = {"combat": 60, "evade": 50, "athletics": 50, "ride": 70, "resilience": 50, "persistence": 50}
MISS = 90
LEG, CHEST, HEAD = 1, 10, 20
# STR + SIZ is 40, for +1D6.
HORSE = {"name": "Dobbin", "species": "horse", "shape": "long", "mov": 12, "stats": {"STR": 14, "SIZ": 26}}


def soldier(name, x, y, side=None, skills=None, **keys):
    return figure(name, x, y, side, skills=SKILLS | (skills or {}), **keys)


def archer(name, x, y, side=None, weapon="short bow", **keys):
    return soldier(name, x, y, side, weapons=[weapon], **keys)


def rider(name, x, y, side=None, horse=None, **keys):
    return soldier(name, x, y, side, mount=HORSE | (horse or {}), **keys)


def mage(name, x, y, *spells, side=None, **keys):
    """11 magic points, a range of 55 m, and Magnitudes up to 5."""
    return soldier(name, x, y, side, {"common magic": 70}, spells=list(spells), **keys)


def ground(marks=None, width=20, height=12, fill="."):
    return ["".join((marks or {}).get((x, y), fill) for x in range(width)) for y in range(height)]


def at(fight, name):
    return fight[name].base.corner


def plan(fight, to, verb="move"):
    """The plan of a move, or its refusal."""
    moves = fight.asked.placing[fight.offers(verb)[0]]
    return moves.plan(Base(*to) if len(to) == 4 else Base(*to, *moves.start[2:]))


def can_reach(fight, to, verb="move"):
    return isinstance(plan(fight, to, verb), Plan)


def stay(fight):
    """Decline the walk that goes with an action, or the action that goes with a walk."""
    return fight.do("done") if fight.waiting_for[1] in ("move-on", "on-the-move") else fight


def swing_and_miss(fight, target):
    return fight.do("attack", target=target).do("stand").roll(attack=MISS)


def hold_until(fight, name=None, round=1):
    """Everyone else holds, until that figure has a turn in that round or the battle is over."""
    while fight.asked and (fight.state.round < round or (name and fight.waiting_for != (name, "turn"))):
        fight.do("hold")
    return fight


def cast(fight, spell, magnitude=None, **fields):
    fight.do("cast", using=spell, **fields)
    return fight.do("pick", choice=str(magnitude)) if magnitude else fight


def skill_of(fight, name):
    return fight.last_test(name).skill.total


def dice(fight):
    """Those that the battle is waiting for, such as (2, 6)."""
    return fight.asked.dice, fight.asked.sides


def unhurt(fight, name):
    return fight[name].hit_points == fight[name].profile.hit_points
