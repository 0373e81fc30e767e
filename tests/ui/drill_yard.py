"""A ruleset with facing, declared intents and a track, and a great many answers to its one question."""

from game.board.base import DIRECTIONS, Base
from game.board.board import Board
from game.board.map import Map
from game.engine.battle import Battle
from game.engine.display import (
    ActionSpan,
    BodyPart,
    Card,
    Chance,
    Cue,
    DeclaredAction,
    Fact,
    Forecast,
    Gauge,
    Line,
    Look,
    Miniature,
    Track,
    TrackRow,
    Wording,
)
from game.engine.events import Event, RoundBegan
from game.engine.fog import set_up_hidden_info
from game.engine.questions import Advice, Aim, Answer, Moves, Plan, Question
from game.engine.ruleset import Scenario
from game.engine.state import Piece, State
from game.engine.terms import Objectives, Terms
from tests.ui.parlour import Parlour, as_ruleset

PARTS = ("head", "chest", "abdomen", "left arm", "right arm", "left leg", "right leg")
AT_FOES = {"attack": "strike", "shoot": "shoot", "cast": "spell", "disarm": "strike", "charge": "strike"}
CHORES = ("await", "brace", "guard", "condition", "ready", "reload", "first aid", "stand up", "disengage", "sweep")
CHORES += ("set spear", "pull free", "close in", "knock back", "take cover")
AGAIN, MOVE, ADVANCE, TURN = Answer("again"), Answer("move"), Answer("advance"), Answer("turn")


class Cadet(Piece):
    facing: int = 2
    intent: Answer | None = None
    rank: int = 3


class Yard(State[Cadet]):
    now: int = 0


class Declared(Event, frozen=True):
    figure: str
    intent: Answer

    def apply(self, state):
        state.figures[self.figure].intent = self.intent


class Counted(Event, frozen=True):
    now: int

    def apply(self, state):
        state.now = self.now
        for figure in state.figures.values() if not self.now else ():
            figure.intent = None


class Acted(Event, frozen=True):
    figure: str
    target: str | None


class Stroll(Moves):
    def __init__(self, start, gaits):
        self.start, self.gaits = start, gaits

    @property
    def stops(self):
        places = (Base(*at) for at in self.start.grown(max(self.gaits.values()) // 2).squares())
        return {place: 2 * place.distance(self.start) for place in places if place != self.start and min(place) >= 0}

    def plan(self, to, via=()):
        steps = [self.start]
        while steps[-1] != to:
            steps.append(min(steps[-1].steps(), key=lambda step: abs(step.x - to.x) + abs(step.y - to.y)))
        return Plan(tuple(steps[1:]), 2 * len(steps) - 2, next(iter(self.gaits)))


class About(Aim):
    def __init__(self, base):
        self._base = base

    @property
    def squares(self):
        return [self._base.shifted(*way).corner for way in DIRECTIONS]

    def refusal(self, answer):
        return None


def spans(figure, answer):
    if answer is None:
        return ()
    if answer.to:
        return (ActionSpan(2, 1 + figure.base.distance(answer.to), "move", "run"),)
    if answer.verb == "cast":
        return (ActionSpan(figure.rank, figure.rank + 7, "spell", "long spell"),)
    kind = AT_FOES.get(answer.verb, "busy")
    return ActionSpan(1, 2, "busy", "draw"), ActionSpan(
        figure.rank, figure.rank, kind, f"{answer.verb} {answer.target or ''}".strip()
    )


class DrillYard(Parlour):
    name, events, ranks = "drill", (RoundBegan, Declared, Counted, Acted), 12

    def next_procedure(self, state):
        figure = next((one for one in state.figures.values() if not one.intent), None)
        if figure:
            foes = [foe.name for foe in state.known_to(figure.side).enemies_of(figure)[:6]]
            answers = [AGAIN, MOVE, ADVANCE, TURN, *(Answer(verb, foe) for verb in AT_FOES for foe in foes)]
            answers += [Answer("aimed blow", foe, choice=part) for foe in foes for part in PARTS]
            placing = {MOVE: Stroll(figure.base, {"trot": 4, "dash": 8}), ADVANCE: Stroll(figure.base, {"pace": 2})}
            placing[TURN] = About(figure.base)
            answer = yield Question("intent", figure.side, figure.name, [*answers, *map(Answer, CHORES)], None, placing)
            yield Declared(figure.name, answer)
            return
        for now in range(1, self.ranks + 1):
            yield Counted(now)
            yield from (Acted(one.name, one.intent.target) for one in state.figures.values() if one.rank == now)
        yield Counted(0)
        yield RoundBegan(state.round + 1)

    def miniatures(self, view):
        look = Look("human", ("sword", None), armour=2)
        return [Miniature(one.name, one.side, one.base, look, facing=one.facing) for one in view.figures.values()]

    def track(self, view):
        lanes = (TrackRow(one.name, one.side, spans(one, one.intent), "DEX rank 3") for one in view.figures.values())
        return Track(self.ranks, view.now, tuple(lanes))

    def intentions(self, view):
        found = []
        for one in view.figures.values():
            if one.intent and one.intent.to:
                found.append(
                    DeclaredAction(one.name, "move", route=Stroll(one.base, {"": 0}).plan(one.intent.to).steps)
                )
            elif one.intent and one.intent.target:
                kind = AT_FOES.get(one.intent.verb, "strike")
                found.append(DeclaredAction(one.name, kind, one.intent.target, label=one.intent.verb.capitalize()))
        return found

    def aftermath(self, state, name):
        return [Fact("Heals in", "3 weeks")]

    def advise(self, view, question):
        return [Advice(answer, float(answer.verb == "charge"), "") for answer in question.answers if answer.target]

    def card(self, view, name):
        """Blue's figures have locations, and Red's have only stats."""
        side, numbers, skills = view.figures[name].side, (Fact("Move", "3"),), (Fact("Dodge", "40%"),)
        if side == "Red":
            gauges = Gauge("STR", 9, 14), Gauge("END", 3, 12), Gauge("DEX", 11, 11)
            return Card(name, side, "Cadet", numbers, "humanoid", (), (), skills, (), gauges)
        parts = tuple(BodyPart(part, 4, 4, 1, "none", "1-3") for part in PARTS)
        return Card(name, side, "Cadet", numbers, "humanoid", parts, (), skills, (), (Gauge("Hit points", 7, 12),))

    def wording(self, view, question, answer):
        label = " ".join(filter(None, (answer.verb.capitalize(), answer.target, answer.choice)))
        part = (answer.target, answer.choice) if answer.choice else None
        return Wording(label, key="space" * (answer == AGAIN), group=answer.verb.capitalize(), part=part)

    def forecast(self, view, question, answer):
        figure = view.figures[question.figure]
        facing = DIRECTIONS.index(Base(*answer.squares[0]).away_from(figure.base)) if answer.squares else None
        return Forecast((Chance("hit", 0.6),) * bool(answer.target), spans=spans(figure, answer), facing=facing)

    def line(self, event):
        if isinstance(event, Acted):
            return Line(f"{event.figure} acts.", figure=event.figure, cue=Cue("gunfire", event.figure, event.target))
        return None


def drill(a_side: int = 2, fog: bool = False) -> Battle:
    figures = [
        Cadet(
            name=f"{side} {n + 1}",
            side=side,
            base=Base(x + way * (n // 8 + n % 3), 2 + n % 8),
            facing=(4 + 2 * way + n % 3 - 1) % 8,
            rank=3 + (5 * n + x) % 7,
        )
        for side, x, way in (("Blue", 8, -1), ("Red", 9, 1))
        for n in range(a_side)
    ]
    terms = Terms({"Blue": Objectives(), "Red": Objectives()}, fog=fog)
    state = Yard(board=Board(Map(("." * 20,) * 12)), terms=terms, figures={one.name: one for one in figures}, round=1)
    set_up_hidden_info(state)
    return Battle(Scenario("Drill", "", as_ruleset(DrillYard()), state, {}), 1)
