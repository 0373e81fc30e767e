"""The GM's chair: the rulings that every ruleset shares, and how a ruling breaks into a procedure."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from game.engine.dice import Roll
from game.engine.events import Ended, Event, Noted, RoundBegan
from game.engine.history import HistoryEntry, Mark
from game.engine.procedure import Procedure
from game.engine.questions import Question
from game.engine.ruleset import Ruleset
from game.engine.rulings import Ruling, RulingKind

REAL_DICE, GAME_DICE = "real dice", "the game's dice"
DICE = RulingKind("dice", "Dice", "With real dice, the table types in each roll.")
REWIND = RulingKind("rewind", "Rewind", "Play and the dice go back to just before it. What came after is forgotten.")
SHARED_RULINGS = {kind.name: kind for kind in (DICE, REWIND)}
_MOST_MOMENTS = 200


def announce(text: str, figure: str | None = None) -> Noted:
    return Noted("", figure, f"GM: {text}")


def note_of(ruling: Ruling) -> Procedure[None]:
    """The battle itself changes its dice or goes back. This is what the log keeps of it."""
    yield announce("play is wound back to here." if ruling.ruling == REWIND.name else f"{ruling.choice} from now on.")


def moments(rules: Ruleset, history: Sequence[HistoryEntry], marks: Sequence[Mark]) -> dict[str, int]:
    """The latest boundaries, each by its number, named after the first thing worth telling that came of it."""
    found: dict[str, int] = {}
    number = 0
    for mark, (start, end) in enumerate(pairwise([*(length for length, _ in marks), len(history)])):
        events = [record.event for record in history[start:end]]
        told = (event for event in events if not isinstance(event, Ended))
        if began := next((event for event in events if isinstance(event, RoundBegan)), None):
            number = began.round
        elif line := next(filter(None, map(rules.display.line, told)), None):
            found[f"{len(found) + 1}. {f'Round {number}' if number else 'At the start'}: {line.text}"] = mark
    return dict(list(found.items())[: -_MOST_MOMENTS - 1 : -1])


def involved(question: Question, events: Iterable[Event]) -> set[str]:
    """The figures that the open procedure has named so far."""
    names = [question.figure, question.about, *(answer.target for answer in question.answers)]
    names += [getattr(event, key, None) for event in events for key in ("figure", "target")]
    return set(filter(None, names))


def in_turn(*procedures: Procedure[None]) -> Procedure[None]:
    for procedure in procedures:
        yield from procedure


def taken_up(procedure: Procedure[None], asked: Question | Roll) -> Procedure[None]:
    """A procedure that stands at a question, with that question put again."""
    step: Question | Roll | Event = asked
    while True:
        reply = yield step
        try:
            step = procedure.send(reply)
        except StopIteration:
            return
