"""Undo, redo, and taking over at an earlier boundary."""

from pathlib import Path

import pytest

from benchmarks.refusals import png
from game.bot.players import QuickPlayer
from game.engine.battle import Battle
from game.engine.questions import RefusedError
from game.files import saves
from tests.checker import facts
from tests.table import Fight, figure, scenario


def apart(**keys):
    return Fight(figure("Ada", 1, 1), figure("Grub", 15, 1), **keys)


def play_on(battle, answers):
    player = QuickPlayer(battle.rules)
    for _ in range(answers):
        if battle.question:
            battle.answer(player.decide(battle.view(battle.question.side), battle.question))
    return battle


def test_moves_are_undone_and_redone_one_answer_at_a_time():
    fight = apart()
    battle, start = fight.battle, list(fight.battle.history)
    end = list(fight.do("move", to=(2, 1)).do("done").battle.history)
    battle.undo()
    assert fight.waiting_for == ("Ada", "on-the-move")
    battle.undo()
    assert (fight["Ada"].base.corner, battle.history, battle.can_undo) == ((1, 1), start, False)
    battle.redo()
    battle.redo()
    assert (battle.history, battle.can_redo, battle.can_undo) == (end, False, True)


def test_a_new_answer_ends_what_could_be_redone():
    fight = apart().do("move", to=(5, 1))
    fight.battle.undo()
    fight.do("move", to=(5, 2))
    with pytest.raises(RefusedError, match="nothing to redo"):
        fight.battle.redo()


def test_undo_stops_at_a_roll():
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 2, 1)).do("attack").do("stand").roll(attack=90)
    with pytest.raises(RefusedError, match="rolled"):
        fight.battle.undo()


def test_undo_stops_at_the_opponents_answer():
    fight = apart().do("move", to=(5, 1)).do("move", to=(11, 1))
    fight.battle.seats["Grub"] = "quick"
    assert fight.battle.why_not_undo == "The other side has answered."
    fight.battle.seats.clear()
    fight.battle.undo()
    assert (fight["Ada"].base.corner, fight.battle.why_not_undo) == ((5, 1), "The other side has answered.")


def test_undo_stops_at_a_newly_seen_enemy():
    rows = ["......", "####.#", "......"]
    fight = Fight(figure("Ada", 0, 0), figure("Grub", 4, 2), rows=rows, fog=True).do("move", to=(4, 0))
    assert fight.battle.why_not_undo == "Something new has been seen."


def test_undo_passes_over_what_standing_orders_answered():
    fight = apart()
    fight.battle.orders["Ada"] = {"with-a-walk": "never"}
    fight.do("move", to=(2, 1)).battle.answer(fight.battle.by_orders())
    fight.battle.undo()
    assert (fight.waiting_for, fight["Ada"].base.corner) == (("Ada", "turn"), (1, 1))
    fight.battle.redo()
    assert fight.waiting_for == ("Grub", "turn")


def test_undoing_does_not_change_the_coming_dice():
    duel = scenario(figure("Ada", 1, 1), figure("Grub", 2, 1))
    wavering = play_on(Battle(duel, 5), 1)
    wavering.undo()
    assert play_on(wavering, 30).history == play_on(Battle(duel, 5), 30).history


def test_a_loaded_save_is_taken_over_at_any_boundary_with_the_dice_as_they_stood():
    played = play_on(Battle(scenario(figure("Ada", 1, 1), figure("Grub", 2, 1)), 3), 1000)
    played.seats["Grub"] = "quick"
    loaded = saves.decode(saves.encode(played), Path("saved"))
    assert loaded.boundaries() == played.boundaries()
    assert (loaded.boundaries()[0], loaded.boundaries()[-1]) == (0, len(played.history))
    for length in loaded.boundaries()[::5]:
        twin = play_on(loaded.taken_over_at(length), 1000)
        assert (twin.history, facts(twin.state), twin.seats) == (played.history, facts(played.state), played.seats)


def test_a_saves_summary_has_its_title_round_and_picture(tmp_path):
    saves.save_battle(apart(title="Apart").battle, tmp_path / "a", png(8, 8))
    summary = saves.save_summary(tmp_path / "a")
    assert (summary.title, summary.round, summary.picture, summary.is_over) == ("Apart", 1, png(8, 8), False)
