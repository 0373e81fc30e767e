"""Makes a GM's rulings on a battle. A ruleset supplies those on the board, and the rest are here."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, Protocol

from game.engine.dice import Roll, fresh_seed
from game.engine.events import Ended, Event, Noted, RoundBegan
from game.engine.history import BattleRecord, Checkpoint, HistoryEntry
from game.engine.procedure import Procedure
from game.engine.questions import Question, Refusal, RefusedError
from game.engine.ruleset import Ruleset
from game.engine.rulings import Ruling, RulingField, RulingKind, validate_ruling
from game.engine.state import State

REAL_DICE, GAME_DICE = "real dice", "the game's dice"
DICE = RulingKind("dice", "Dice", "With real dice, the table types in each roll.")
REWIND = RulingKind("rewind", "Rewind", "Play and the dice go back to just before it. What came after is forgotten.")
LOOK = Ruling("look")  # is not offered: it only puts a line in the log when the GM's view is opened
RETYPE = Ruling("retype")  # the same, for a real roll that is taken back
_LOG_LINES = {
    DICE.name: "{} from now on.",
    REWIND.name: "play is wound back to here.",
    LOOK.ruling: "sees everything.",
    RETYPE.ruling: "the last roll is to be typed again.",
}
_MOST_MOMENTS = 200


class _Battle(Protocol):
    rules: Ruleset
    state: State[Any]
    question: Question | Roll | None
    history: list[HistoryEntry]
    checkpoints: list[Checkpoint]
    has_real_dice: bool

    def record(self) -> BattleRecord: ...

    def record_at(self, checkpoint: int) -> BattleRecord: ...


def announce(text: str, figure: str | None = None) -> Noted:
    """Return the log line for a ruling."""
    return Noted("", figure, f"GM: {text}")


class Referee:
    def __init__(self, battle: _Battle) -> None:
        self._battle, self._gm = battle, battle.rules.gm

    @property
    def kinds(self) -> list[RulingKind]:
        return [*self._gm.kinds, DICE, REWIND]

    def fields(self, draft: Ruling) -> Sequence[RulingField]:
        """Return the fields that a ruling needs, as far as those that are filled in settle them."""
        if draft.ruling == DICE.name:
            return [RulingField("choice", "Change to", [GAME_DICE if self._battle.has_real_dice else REAL_DICE])]
        if draft.ruling == REWIND.name:
            return [RulingField("choice", "Moment", list(self._rewind_points()))]
        return () if draft in (LOOK, RETYPE) else self._gm.blanks(self._battle.state, draft)

    def refusal(self, ruling: Ruling) -> Refusal | None:
        """Say why a ruling cannot be made now, or return None if it can."""
        question = self._battle.question
        if ruling not in (LOOK, RETYPE) and all(kind.name != ruling.ruling for kind in self.kinds):
            return Refusal("", f'There is no such ruling as "{ruling.ruling}".')
        if question is None and ruling.ruling != REWIND.name:
            return Refusal("", "The battle is over. It can only be rewound.")
        if ruling.ruling in _LOG_LINES:
            return validate_ruling(ruling, self.fields(ruling))
        if isinstance(question, Roll):
            return Refusal("", "The dice are in the air: give the roll first.")
        return validate_ruling(ruling, self.fields(ruling)) or self._gm.cannot_rule(self._battle.state, ruling)

    def record_with(self, ruling: Ruling) -> BattleRecord:
        """Return the battle's record with the ruling as its last answer. Raises RefusedError."""
        if refusal := self.refusal(ruling):
            raise RefusedError(refusal)
        record = self._battle.record()
        if ruling.ruling == REWIND.name:
            record = self._battle.record_at(self._rewind_points()[ruling.choice or ""])
        elif ruling.ruling == DICE.name:
            seed = fresh_seed() if record.seed is None else record.seed
            record = record._replace(seed=seed, real_dice=not record.real_dice)
        return record._replace(answers=[*record.answers, ruling])

    def interrupt(self, procedure: Procedure[None], ruling: Ruling) -> Procedure[None]:
        """Return a procedure that carries out the ruling, and then goes on with the open one or breaks it off."""
        battle, state, asked = self._battle, self._battle.state, self._battle.question
        assert asked
        log_line = _LOG_LINES.get(ruling.ruling)
        if not log_line and (refusal := self.refusal(ruling)):
            raise RefusedError(refusal)
        rest = _ask_again(procedure, asked)
        if isinstance(asked, Question):
            named = _figures_named(asked, (entry.event for entry in battle.history[battle.checkpoints[-1][0] :]))
            if asked.at_boundary or (not log_line and self._gm.touches(state, ruling, asked, named)):
                rest = self._gm.break_off(state, was_under_way=not asked.at_boundary, actor=asked.figure)
        return _chain(
            [announce(log_line.format(ruling.choice))] if log_line else self._gm.carry_out(state, ruling), rest
        )

    def _rewind_points(self) -> dict[str, int]:
        """Return the numbers of the latest checkpoints, newest first, each under the first log line after it."""
        history, found, round = self._battle.history, dict[str, int](), 0
        lengths = [*(length for length, _ in self._battle.checkpoints), len(history)]
        for number, (start, end) in enumerate(pairwise(lengths)):
            events = [entry.event for entry in history[start:end]]
            told = (event for event in events if not isinstance(event, Ended))
            if began := next((event for event in events if isinstance(event, RoundBegan)), None):
                round = began.round
            elif line := next(filter(None, map(self._battle.rules.display.line, told)), None):
                found[f"{len(found) + 1}. {f'Round {round}' if round else 'At the start'}: {line.text}"] = number
        return dict(list(found.items())[: -_MOST_MOMENTS - 1 : -1])


def _figures_named(question: Question, events: Iterable[Event]) -> set[str]:
    names = [question.figure, question.about, *(answer.target for answer in question.answers)]
    names += [getattr(event, key, None) for event in events for key in ("figure", "target")]
    return set(filter(None, names))


def _chain(first: Procedure[None] | list[Noted], second: Procedure[None]) -> Procedure[None]:
    """Run one procedure and then another."""
    yield from first
    yield from second


def _ask_again(procedure: Procedure[None], asked: Question | Roll) -> Procedure[None]:
    """Go on with a procedure that stands at a question, beginning by asking that question again."""
    step: Question | Roll | Event = asked
    while True:
        reply = yield step
        try:
            step = procedure.send(reply)
        except StopIteration:
            return
