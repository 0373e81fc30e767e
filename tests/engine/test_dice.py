import random
from collections import Counter
from itertools import product

import msgspec
import pytest

from game.engine.dice import Dice, Roll, SeededDice, chances


@pytest.mark.parametrize(
    ("written", "dice", "shown"),
    [
        ("1D8+1", Dice(1, 8, 1), "1D8+1"),
        (" 2d6 - 1 ", Dice(2, 6, -1), "2D6-1"),
        ("d20", Dice(1, 20), "1D20"),
        ("+1D2", Dice(1, 2), "1D2"),
        ("-1D4", Dice(-1, 4), "-1D4"),
        ("3", Dice(plus=3), "3"),
        ("+0", Dice(), "0"),
        ("1d8+1d4", Dice(1, 8, 0, ((1, 4),)), "1D8+1D4"),
        ("d4 + 1 + 2d6 - d2", Dice(1, 4, 1, ((2, 6), (-1, 2))), "1D4+2D6-1D2+1"),
        ("2+1D6", Dice(1, 6, 2), "1D6+2"),
    ],
)
def test_expressions(written, dice, shown):
    assert Dice.parse(written) == dice
    assert str(dice) == shown


@pytest.mark.parametrize(
    "written",
    ["", "d", "1d", "0d6", "1d0", "101d6", "1d101", "1d6+", "1d6++1d4", "1d6+0d4", "60d6+41d4", "2-12", "1.5", "six"],
)
def test_what_is_no_roll(written):
    with pytest.raises(ValueError, match=r"not a roll|past the limit"):
        Dice.parse(written)


def test_signs():
    assert [dice.signed for dice in (Dice(), Dice(1, 2), Dice(-1, 4))] == ["+0", "+1D2", "-1D4"]


@pytest.mark.parametrize("dice", [Dice(plus=2), Dice(1, 8, 1), Dice(3, 6), Dice(-2, 4, 1)], ids=str)
def test_chances_match_every_fall_of_the_dice(dice):
    falls = product(range(1, dice.sides + 1), repeat=abs(dice.number))
    totals = [dice.plus + (sum(fall) if dice.number > 0 else -sum(fall)) for fall in falls]
    assert chances(dice) == pytest.approx({total: ways / len(totals) for total, ways in Counter(totals).items()})
    assert (dice.highest, dice.average) == (max(totals), sum(totals) / len(totals))


def test_a_maximised_die():
    assert Dice(2, 6, 1).maximised(1) == Dice(1, 6, 7)


def test_the_largest_of_mixed_dice_is_maximised_first():
    dice = Dice.parse("1D4+1D8-1D6")
    assert [str(dice.maximised(number)) for number in (1, 2, 3)] == ["1D4-1D6+8", "-1D6+12", "-1D6+12"]


def test_the_chances_of_mixed_dice():
    dice = Dice.parse("1D8+2D4-1D6+1")
    falls = product(range(1, 9), range(1, 5), range(1, 5), range(1, 7))
    totals = [a + b + c - d + 1 for a, b, c, d in falls]
    assert chances(dice) == pytest.approx({total: ways / 768 for total, ways in Counter(totals).items()})
    assert (dice.highest, dice.average) == (16, 7)


def test_dice_are_read_from_a_save_with_or_without_more_kinds():
    assert msgspec.json.decode("[1, 8, 1]", type=Dice) == Dice.parse("1D8+1")
    mixed = Dice.parse("1D8-1D4")
    assert msgspec.json.decode(msgspec.json.encode(mixed), type=Dice) == mixed


def test_a_seed_gives_the_dice_that_saves_rely_on():
    dice, stream = SeededDice(42), random.Random(42)
    for _ in range(50):
        assert dice.roll(Roll("test", "Ada", 100)) == int(stream.random() * 100) + 1


def test_a_position_settles_the_dice_to_come():
    dice, three = SeededDice(7), Roll("test", "Ada", 6, 3)
    dice.roll(three), dice.roll(Roll("test", "Ada", 20))
    twin = SeededDice(7, position=4)
    assert [twin.roll(three) for _ in range(20)] == [dice.roll(three) for _ in range(20)]
    assert dice.position == 64


def test_seeded_dice_are_fair():
    dice = SeededDice(1)
    faces = Counter(dice.roll(Roll("test", "Ada", 6)) for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(880 < times < 1120 for times in faces.values())  # four standard deviations
