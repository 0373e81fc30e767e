"""Small fights under the arc rules."""

from game.engine.rulings import Ruling
from game.rules.arc.model.events import Checked, Struck
from tests.table import Play, entry

SKILLS = {"combat": 5, "dodge": 5, "brawl": 5}


def fighter(name, x, y, side=None, skills=None, **keys):
    """Every stat is 5. With its sword it adds up to 5 + 5 - 2 = 8, and rolls a D8 at skill 5."""
    return entry(name, x, y, side, **{"weapons": ["sword"], "skills": SKILLS | (skills or {})} | keys)


class Bout(Play):
    """Figures of equal Agility and Control declare in the order given."""

    def __init__(self, *figures, **keys):
        super().__init__(*figures, rules="arc", **keys)

    def events(self, kind):
        return [record.event for record in self.battle.history if isinstance(record.event, kind)]

    def totals(self, number=-1):
        """Both sides of a check: the latest, unless another is named."""
        check = self.events(Checked)[number]
        return check.score.total(check.roll), check.against.total(check.their_roll)

    @property
    def damage(self):
        return [event.damage for event in self.events(Struck)]

    def stats(self, name, *stats):
        return tuple(self[name].stat(stat) for stat in stats or ("BU", "CO"))

    def rule(self, kind, figure, **fields):
        self.battle.rule(Ruling(kind, figure, **fields))
        return self


def duel(ada=None, bo=None, apart=1, **keys):
    return Bout(fighter("Ada", 2, 5, **ada or {}), fighter("Bo", 2 + apart, 5, **bo or {}), **keys)


ONE_DEFENCE = {"strict_defence": False}  # the options under which a melee attacker keeps a defence
BUSY = {"spare": ["club"]}  # so that it can spend a turn on changing weapons
