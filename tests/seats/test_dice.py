"""Real dice by seat, and correcting a mistyped roll."""

import pytest

from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.questions import RefusedError
from game.engine.seating import Seating
from game.files.saves import open_battle, save_battle
from game.rules import RULESETS
from game.table.table import Table
from game.view import requests
from game.view.updates import Prompt
from tests.generated import random_scenario
from tests.seats.test_requests import BLUE, RED, sit, table_for


def log(table):
    return [line.text for event, _ in table.battle.history if (line := table.battle.rules.display.line(event))]


@pytest.mark.parametrize("rules", RULESETS)
def test_only_the_chosen_side_is_asked_for_its_rolls(rules):
    table = Table(Battle(random_scenario(1, rules, fog=False), 1))
    table.set_own_dice(["Red"])
    battle, player, typed_for = table.battle, table.battle.rules.tactics, set()
    for _ in range(150):
        if isinstance(question := battle.question, Roll):
            typed_for.add(table.asked_side)
            table.answer(question.dice * (question.sides + 1) // 2)
        elif question:
            table.answer(max(player.advise(battle.view(question.side), question), key=lambda one: one.score).answer)
    assert typed_for == {"Red"}


def test_dice_chosen_before_anyone_acts_decide_the_first_roll():
    table = table_for()
    table.set_own_dice(["Red"])
    assert (table.battle.question.figure, table.battle.question.purpose) == ("Ada", "initiative")
    table.answer(7)
    assert "Ada has initiative 25." in log(table)  # 7, and a strike rank of 18 from INT and DEX
    assert table.battle.question.topic == "turn"


def test_dice_chosen_later_leave_what_has_happened():
    table = table_for()
    table.answer(next(one for one in table.battle.question.answers if one.verb == "hold"))
    before = log(table)
    table.set_own_dice(["Red"])
    assert log(table) == [*before, "GM: real dice from now on."]


def test_a_mistyped_roll_is_typed_again_by_whoever_typed_it_and_the_log_says_so():
    table = table_for()
    table.set_own_dice(["Red"])
    table.answer(2)
    grubs = next(line for line in log(table) if line.startswith("Grub has initiative"))
    seat, sent = sit(table, RED)
    assert sent[Prompt].can_retype_roll
    other, _ = sit(table, BLUE)
    other._seat.player = "guest 1"
    with pytest.raises(RefusedError, match="no roll of yours"):
        other.send(requests.RetypeRoll()).result()
    seat.send(requests.RetypeRoll()).result()
    table.answer(9)
    assert {"Ada has initiative 27.", grubs, "GM: the last roll is to be typed again."} <= set(log(table))
    assert "Ada has initiative 20." not in log(table)


def test_a_roll_is_final_once_someone_has_made_a_choice():
    table = table_for()
    table.set_own_dice(["Red"])
    table.answer(9)
    table.answer(next(one for one in table.battle.question.answers if one.verb == "hold"))
    assert not sit(table, RED)[1][Prompt].can_retype_roll


def test_a_save_keeps_who_rolls_and_what_cards_show(tmp_path):
    table = table_for()
    table.set_own_dice(["Red"])
    table.seating.whole_cards = False
    save_battle(table.battle, tmp_path / "a", seating=table.seating)
    again = Table(open_battle(tmp_path / "a"))
    assert (again.seating, again.battle.question) == (Seating({}, {}, ["Red"], False), table.battle.question)
