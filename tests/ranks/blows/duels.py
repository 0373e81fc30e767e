"""Ada's blow at Bo, ready for its dice."""

from tests.ranks.table import Bout, fighter, says

RIGHT_LEG, LEFT_LEG, ABDOMEN, CHEST, RIGHT_ARM, LEFT_ARM, HEAD = 1, 5, 9, 12, 13, 16, 20  # on the melee D20
CRITICAL, SPECIAL, HIT, MISS, FUMBLE = 1, 10, 50, 90, 100  # rolls at 50%
BIG = {"CON": 18, "SIZ": 18, "STR": 6}  # 18 hit points: 6 in a leg, the abdomen or head, 8 in the chest, 5 in an arm
STRONG = {"STR": 21}  # +1D6


class Duel(Bout):
    def play_out(self):
        """The rest of the round, if the last roll has not ended it."""
        return self.finish_round() if self.rank else self


def pair(ada=None, bo=None, others=(), **keys):
    """Bo is BIG, and has nothing to parry with unless he is given it."""
    bo = BIG | {"weapons": []} | (bo or {})
    return Duel(fighter("Ada", 5, 5, **ada or {}), fighter("Bo", 6, 5, **bo), *others, **keys)


def duel(ada=None, bo=None, deed=None, reply=None, others=(), **keys):
    return swing(pair(ada, bo, others, **keys), deed, reply)


def swing(bout, deed=None, reply=None):
    return bout.declare(Ada=deed or says("attack", "Bo"), Bo=reply).until("Ada", "attack")


def armed(*weapons, **keys):
    return {"weapons": list(weapons)} | keys


def thrust():
    return says("attack", "Bo", choice="thrust")


def events(bout, kind, name):
    return [event for event in bout.events if type(event).__name__ == kind and event.figure == name]


def wounds(bout, name="Bo"):
    """As (location, damage); blood lost has no location."""
    return [(event.where, event.damage) for event in events(bout, "Wounded", name)]


def chance(bout, name):
    """Of the figure's latest roll."""
    test = bout.last_test(name)
    return test.base + sum(modifier.amount for modifier in test.modifiers)


def dice(bout):
    """The roll that is wanted now, such as "2D8"."""
    return f"{bout.asked.dice}D{bout.asked.sides}"


def points(bout, name, item):
    return bout[name].item(item).armour
