"""Ada against Bo, toe to toe, and the openings that most tests start from.

Unless a test says otherwise each has 2 actions, no damage modifier, a war sword (1D8, size M), 60 to fight with and 50
in everything else. Hit points: legs 5, abdomen 6, chest 7, arms 4, head 5.
"""

from game.rules.grid.model.rolls import GRADES
from tests.table import FIELD, Fight, figure

RIGHT_LEG, LEFT_LEG, ABDOMEN, CHEST, RIGHT_ARM, LEFT_ARM, HEAD = 1, 4, 7, 10, 13, 16, 19
CRITICAL, SUCCESS, FAILURE, FUMBLE = 3, 30, 90, 100
SKILLS = {"combat": 60, "unarmed": 60} | dict.fromkeys(
    ("evade", "resilience", "athletics", "acrobatics", "brawn", "persistence"), 50
)
QUICK = {"DEX": 13, "INT": 13}  # 3 actions


def fighter(name, x, y, side=None, skills=None, **keys):
    return figure(name, x, y, side, skills=SKILLS | (skills or {}), **keys)


def duel(ada=None, bo=None, *others, **keys):
    """Ada goes first and Bo last."""
    first, last = fighter("Ada", 5, 5, **(ada or {})), fighter("Bo", 6, 5, **(bo or {}))
    return Fight(first, last, *others, **{"initiative": [10, 1, *range(7, 7 - len(others), -1)]} | keys)


def ground(symbol, *squares):
    """The usual field, with this on some squares."""
    return ["".join(symbol if (x, y) in squares else "." for x in range(len(row))) for y, row in enumerate(FIELD)]


def attack(fight, defence="stand", **fields):
    """The figure whose turn it is attacks. A target with no choice is not asked."""
    fight.do("attack", **fields)
    return fight.do(defence) if defence != "stand" or fight.waiting_for[1] == "defence" else fight


def hit(fight, roll=SUCCESS, **fields):
    """An undefended hit, up to the choice of manoeuvres."""
    return attack(fight, **fields).roll(attack=roll)


def wound(fight, damage, location, **fields):
    """An undefended hit on a 30, with no manoeuvre."""
    return hit(fight, **fields).do("forgo").roll(damage=damage, location=location)


def miss(fight, **fields):
    return attack(fight, **fields).roll(attack=FAILURE)


def parried(fight, blow=FAILURE, parry=SUCCESS, **fields):
    return attack(fight, "parry", **fields).roll(attack=blow, parry=parry)


def evaded(fight, blow=FAILURE, evade=SUCCESS):
    return attack(fight, "evade").roll(attack=blow).do("roll-evade").roll(evade=evade)


def next_round(fight):
    """Everyone holds until the round is over."""
    current = fight.state.round
    while fight.state.round == current:
        fight.do("hold")
    return fight


def manoeuvres(fight):
    return {answer.choice for answer in fight.offers("manoeuvre")}


def gained(fight):
    """Who has manoeuvres to choose, and how many."""
    if fight.waiting_for and fight.waiting_for[1] == "manoeuvres":
        return fight.asked.figure, abs(fight.asked.context.result.manoeuvres)
    return None


def skill(fight, name):
    """What the figure's latest roll was made against."""
    return fight.last_test(name).skill.total


def grade(fight, name):
    return GRADES[fight.last_test(name).grade]


def holds(fight, name):
    return [item.name for item in fight[name].items]


def lying(fight):
    return [(one.item.name, one.at) for one in fight.state.dropped]


def is_unhurt(fight, name):
    return fight[name].hit_points == fight[name].profile.hit_points
