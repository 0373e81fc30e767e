"""Sets up small fights, and plays them with scripted dice.

`figure` and `Fight` add grid's habits to `entry` and `Play`, which suit any rules.
"""

from pathlib import Path

from game.board.base import Base
from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.events import RoundBegan
from game.engine.questions import Question
from game.scenario.reader import read_scenario

FIELD = ["." * 20] * 12


def entry(name, x, y, side=None, **keys):
    """On a side of its own, unless one is named."""
    return {"name": name, "side": side or name, "at": [x, y]} | keys


def figure(name, x, y, side=None, **keys):
    """An average human with a war sword."""
    return entry(name, x, y, side) | ({} if "like" in keys else {"weapons": ["war sword"]}) | keys


def scenario(*figures, rows=FIELD, map=None, **keys):
    return read_scenario({"map": {"rows": list(rows)} | (map or {}), "figures": list(figures)} | keys, Path("trial"))


class TiesAsListed(Battle):
    """For tests of other rules: it rolls for ties itself, and equals go in the order of the list in every round."""

    def _run_to_question(self, reply):
        super()._run_to_question(reply)
        if isinstance(self.question, Roll) and self.question.purpose == "tie" and self.rules.name != "grid":
            self.answer(100 - list(self.state.figures).index(self.question.figure))

    def _record_event(self, event):
        super()._record_event(event)
        if isinstance(event, RoundBegan) and event.round > 1 and self.rules.name != "grid":
            for place, one in enumerate(self.state.figures.values()):
                one.precedence = (100 - place if event.round % 2 else place,)


class Play:
    """The keys are the scenario's, such as rules="grid"."""

    def __init__(self, *figures, rolls_for_ties=False, **keys):
        self.battle = (Battle if rolls_for_ties else TiesAsListed)(scenario(*figures, **keys), seed=None)

    def __getitem__(self, name):
        return self.state.figures[name]

    @property
    def state(self):
        return self.battle.state

    @property
    def asked(self):
        return self.battle.question

    @property
    def waiting_for(self):
        """Such as ("Grub", "defence") for a question, or ("Ada", "attack") for a roll."""
        asked = self.asked
        return asked and (asked.figure, asked.topic if isinstance(asked, Question) else asked.purpose)

    @property
    def view(self):
        return self.battle.view(self.asked.side)

    @property
    def log(self):
        lines = (self.battle.rules.display.line(record.event) for record in self.battle.history)
        return [line.text for line in lines if line]

    def offers(self, verb, **fields):
        """The legal answers of this kind, asides included."""
        assert isinstance(self.asked, Question), f"the battle is waiting for {self.waiting_for}"
        return _matching((*self.asked.answers, *self.asked.asides()), verb, fields)

    def refusal(self, verb, **fields):
        refused = self.asked.refused()
        return refused[_matching(refused, verb, fields)[0]]

    def stops(self, verb="move"):
        """The metres to each square where the move can end."""
        stops = self.asked.placing[self.offers(verb)[0]].stops
        return {base.corner: metres for base, metres in sorted(stops.items(), key=lambda stop: -stop[1])}

    def forecast(self, verb, **fields):
        return self.battle.rules.display.forecast(self.view, self.asked, self.offers(verb, **fields)[0])

    def do(self, verb, *, to=None, via=(), squares=(), **fields):
        """Give the first legal answer that fits. `to` and `via` are top left squares, or whole bases."""
        found = self.offers(verb, **fields)
        assert found, f"{self.waiting_for} does not offer {verb} {fields}: {list(self.asked.answers)}"
        answer = found[0].aimed(*squares) if squares else found[0]
        if to:
            size = self.asked.placing[answer].start[2:]
            places = [Base(*place) if len(place) == 4 else Base(*place, *size) for place in (*via, to)]
            answer = answer.moving(places[-1], places[:-1])
        self.battle.answer(answer)
        return self

    def roll(self, **totals):
        """Rolls by their purposes, in order, as the dice fall before any plus: roll(attack=55, damage=[3, 8])."""
        for purpose, values in totals.items():
            for total in values if isinstance(values, list) else [values]:
                assert isinstance(self.asked, Roll), f"{purpose} was rolled, but the question is {self.waiting_for}"
                assert self.asked.purpose == purpose.replace("_", " "), f"{purpose} was rolled for {self.asked}"
                self.battle.answer(total)
        return self

    def last_test(self, name):
        """The figure's latest percentile roll, with its `skill`, `roll` and `grade`."""
        events = (record.event for record in reversed(self.battle.history))
        return next(event for event in events if type(event).__name__ == "Tested" and event.figure == name)


class Fight(Play):
    """Initiative rolls go 10, 9, 8 ... down the list of figures, unless `initiative` gives them."""

    def __init__(self, *figures, initiative=None, **keys):
        super().__init__(*figures, **keys)
        rolls = iter(range(10, -1000, -1) if initiative is None else initiative)
        while isinstance(self.asked, Roll) and self.asked.purpose == "initiative" and (roll := next(rolls, None)):
            self.battle.answer(max(roll, 1))

    def manoeuvre(self, name, pick=None):
        self.do("manoeuvre", choice=name)
        return self.do("pick", choice=pick) if pick else self

    def hit_points(self, name, part):
        return self[name].hit_points[self[name].profile.part_named(part)]


def _matching(answers, verb, fields):
    return [
        one for one in answers if one.verb == verb and all(getattr(one, key) == value for key, value in fields.items())
    ]
