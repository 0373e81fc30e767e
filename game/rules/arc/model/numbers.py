"""The stats, and the numbers and options that a scenario may replace."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from game.schema.reading import Table, as_whole, known

T = TypeVar("T")

BEST_SCORE = 10
MAIN_STATS = {"BU": "Build", "CO": "Control", "IN": "Intellect", "EM": "Empathy"}
PARENTS = {
    "Endurance": "BU", "Vigour": "BU", "Accuracy": "CO", "Agility": "CO",
    "Erudition": "IN", "Reasoning": "IN", "Presence": "EM",
}  # fmt: skip
STATS = (*MAIN_STATS, *PARENTS)
BODILY = ("BU", "CO")  # damage comes off these


class Numbers(NamedTuple):
    """The numbers that a scenario may replace. assets/rules/arc/numbers.toml explains each."""

    dice: tuple[int, ...]
    metres: tuple[int, ...]
    heavy_level: int
    defences: int
    prone: int
    stunned_turns: int
    low_cover: int
    earshot: int
    thresholds: Mapping[str, int]
    checks: Mapping[str, str]
    pairs: Mapping[str, str]
    armour: Mapping[str, int]
    stun: Mapping[str, int]
    notice: Mapping[str, int]

    def threshold(self, check: str) -> int:
        """Return the total that a kind of check, such as "silence", has to beat."""
        return self.thresholds[self.checks[check]]


class Options(NamedTuple):
    heavy_blows: bool = False
    strict_defence: bool = False


def read_numbers(stock: Mapping[str, Any], own: Table) -> Numbers:
    """The stock numbers, but for those that the scenario gives."""

    def whole(key: str, low: int, high: int) -> int:
        return own.whole(key, stock[key], low, high)

    def by_score(key: str, low: int) -> tuple[int, ...]:
        return own.read(key, partial(_by_score, low), tuple(stock[key]))

    def by_name(key: str, convert: Callable[[Any], T]) -> dict[str, T]:
        inner = own.table(key)
        found = {name: inner.read(name, convert, usual) for name, usual in stock[key].items()}
        inner.finish()
        return found

    up_to_100 = partial(as_whole, low=0, high=100)
    numbers = Numbers(
        dice=by_score("dice", 2),
        metres=by_score("metres", 0),
        heavy_level=whole("heavy_level", 0, BEST_SCORE),
        defences=whole("defences", 0, 10),
        prone=whole("prone", -10, 0),
        stunned_turns=whole("stunned_turns", 1, 10),
        low_cover=whole("low_cover", 0, 90),
        earshot=whole("earshot", 0, 1000),
        thresholds=by_name("thresholds", up_to_100),
        checks=by_name("checks", partial(known, names=stock["thresholds"], what="threshold")),
        pairs=by_name("pairs", partial(known, names=PARENTS, what="stat")),
        armour=by_name("armour", partial(as_whole, low=0, high=BEST_SCORE)),
        stun=by_name("stun", up_to_100),
        notice=by_name("notice", up_to_100),
    )
    own.finish()
    return numbers


def read_options(table: Table) -> Options:
    options = Options(*map(table.flag, Options._fields))
    table.finish("option")
    return options


def _by_score(low: int, value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) != BEST_SCORE + 1:
        raise ValueError(f"this should be a list of {BEST_SCORE + 1} numbers, one for each score from 0")
    return tuple(as_whole(number, low, 100) for number in value)
