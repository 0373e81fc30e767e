"""Small fights under the strike-rank rules, with scripted dice."""

from game.engine.dice import Roll
from game.engine.questions import Question
from tests.table import Play, entry

ORDINARY = {"STR": 11, "CON": 13, "SIZ": 12, "INT": 13, "POW": 11, "DEX": 11}
MISS = 90  # fails at 50%, and is no fumble
_DECLINING = ("carry-on", "let-pass", "stand-fast", "stop", "take-it")


def fighter(name, x, y, side=None, **keys):
    """In both editions: DEX rank 3, SIZ rank 2, no ENC rank and no damage modifier, so its broadsword lands on 7.

    It has 50% with any weapon, no armour and no dodge. Characteristics are keys too, such as DEX=16.
    """
    stats = {stat: keys.pop(stat, score) for stat, score in ORDINARY.items()} | keys.pop("stats", {})
    skills = {"combat": 50, "dodge": 0} | keys.pop("skills", {})
    return entry(name, x, y, side, **{"weapons": ["broadsword"], "stats": stats, "skills": skills} | keys)


def says(verb, target=None, **fields):
    """One answer, with the fields of `Play.do`."""
    return {"verb": verb} | ({"target": target} if target else {}) | fields


class Bout(Play):
    def __init__(self, *figures, rules="ranks", lets_arrivals_pass=True, **keys):
        """With `lets_arrivals_pass`, `declare` goes on to decline the opportunity attacks on those who walk up."""
        self.lets_arrivals_pass = lets_arrivals_pass
        super().__init__(*figures, rules=rules, **keys)

    @property
    def rank(self):
        return self.state.rank

    @property
    def events(self):
        return [record.event for record in self.battle.history]

    @property
    def applied(self):
        """The rules that have come into play."""
        return {rule for event in self.events for rule in event.rules()}

    def declare(self, **intents):
        """This round's intents, by name, in whatever order they are asked for. Anyone else only defends.

        Each is a `says`, or a list of them with the adjustments first. A number in the list is a roll.
        """
        now = self.state.round
        while isinstance(self.asked, Question) and self.state.round == now and not self.rank:
            name = self.asked.figure
            if name not in intents and self.asked.topic not in ("intent", "change"):
                break
            steps = intents.pop(name, None)
            if steps is None:
                self.do("carry-on" if self.offers("carry-on") else "defend")
            for step in steps if isinstance(steps, list) else [steps] * bool(steps):
                self.do(**step) if isinstance(step, dict) else self.battle.answer(step)
                if self._is_asked_to_follow_a_first_metre():
                    self.do("stand-fast")
        assert not intents, f"not asked to declare: {list(intents)}"
        while self.lets_arrivals_pass and self._is_offered_blow_on_arrival():
            self.do("let-pass")
        return self

    def _is_asked_to_follow_a_first_metre(self):
        is_asked = self.waiting_for and self.waiting_for[1] == "follow"
        return is_asked and self[self.asked.about].lean and not self[self.asked.figure].closed

    def _is_offered_blow_on_arrival(self):
        asked = self.asked
        return isinstance(asked, Question) and asked.topic == "opportunity" and asked.about not in self.state.to_move

    def until(self, figure, topic):
        """Play on to this question or roll. On the way, every roll is a miss or a 1 and every offer is declined."""
        now = self.state.round
        while self.waiting_for != (figure, topic):
            assert self.state.round == now, f"the round ended without {figure}'s {topic}"
            self._pass()
        return self

    def finish_round(self):
        """As `until`, to the next round's intents."""
        now = self.state.round
        while self.asked and self.state.round == now:
            self._pass()
        return self

    def _pass(self):
        if isinstance(self.asked, Roll):
            self.battle.answer(MISS if self.asked.sides == 100 else self.asked.dice)
        else:
            answers = list(self.asked.answers)
            self.battle.answer(next((one for one in answers if one.verb in _DECLINING), answers[0]))

    def ranks_of(self, kind, name=None, **fields):
        """The rank of each event of this class, such as ranks_of("Attacked", "Ada"), over all rounds so far."""
        fields, rank, found = fields | ({"figure": name} if name else {}), 0, []
        for event in self.events:
            rank = event.rank if type(event).__name__ in ("RankBegan", "IntentsCalled") else rank
            if type(event).__name__ == kind and all(getattr(event, key) == one for key, one in fields.items()):
                found.append(rank)
        return found

    def due(self, name):
        """What the figure has still to do, as (rank, verb)."""
        return [(task.rank, task.deed.verb) for task in self[name].tasks]
