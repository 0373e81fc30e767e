"""The rolls that the game makes for the GM. They have dice of their own, so that the battle's are not disturbed."""

from collections.abc import Callable, Iterator

from game.engine.dice import Dice, Roll, SeededDice
from game.engine.display import Line
from game.engine.events import Event, SecretNote
from game.engine.procedure import Procedure
from game.engine.rulings import SECRET_PREFIX


def describe_roll(dice: Dice, seed: int) -> str:
    """Roll the dice, and return the result with each die's face, such as "2D6+1 comes to 9 (3 + 5 + 1)"."""
    roller = SeededDice(seed)
    terms = [
        roller.roll(Roll("", "", sides)) * (1 if number > 0 else -1)
        for number, sides in dice.groups
        for _ in range(abs(number))
    ]
    terms += [dice.plus] * bool(dice.plus)
    working = " + ".join(map(str, terms)).replace("+ -", "- ")
    return f"{dice} comes to {sum(terms)}" + f" ({working})" * (len(terms) > 1)


def in_secret(procedure: Procedure[object], seed: int, line_of: Callable[[Event], Line | None]) -> Procedure[None]:
    """Run a procedure that only rolls and reports, and yield its log lines as notes for the GM alone.

    Nobody is asked for its rolls, and none of its own events is applied.
    """
    for line in filter(None, map(line_of, _events_after_rolling(procedure, SeededDice(seed)))):
        yield SecretNote(SECRET_PREFIX + line.text.removeprefix("GM: "), line.rule, line.tone, line.detail)


def _events_after_rolling(procedure: Procedure[object], dice: SeededDice) -> Iterator[Event]:
    """Yield a procedure's events, and answer its rolls with these dice."""
    reply = None
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration:
            return
        reply = dice.roll(step) if isinstance(step, Roll) else None
        if isinstance(step, Event):
            yield step
