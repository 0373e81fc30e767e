"""Undo, redo, and taking over at an earlier boundary."""

from pathlib import Path

import pytest

from benchmarks.refusals import png
from game.board.base import Base
from game.bot.players import QuickPlayer
from game.engine.battle import Battle
from game.engine.seating import Seating
from game.files import saves
from game.table.table import Table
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


class AtTable:
    """Gives a fight's answers through a table, so that they can be undone."""

    def __init__(self, fight, **seating):
        self.fight, self.table = fight, Table(fight.battle, Seating(**seating))

    def do(self, verb, to=None):
        answer = self.fight.offers(verb)[0]
        self.table.answer(answer.moving(Base(*to)) if to else answer)
        return self

    def why_not_undo(self, side):
        return self.table.undo_stack.why_not_undo([side])


def test_moves_are_undone_and_redone_one_answer_at_a_time():
    play = AtTable(fight := apart())
    table, battle, start = play.table, fight.battle, list(fight.battle.history)
    end = list(play.do("move", to=(2, 1)).do("done").table.battle.history)
    table.undo()
    assert fight.waiting_for == ("Ada", "on-the-move")
    table.undo()
    assert (fight["Ada"].base.corner, battle.history) == ((1, 1), start)
    assert play.why_not_undo("Ada") == "There is nothing to undo."
    table.redo()
    table.redo()
    assert (battle.history, play.why_not_undo("Ada")) == (end, "")
    assert table.undo_stack.why_not_redo(["Ada"]) == "There is nothing to redo."


def test_a_new_answer_ends_what_could_be_redone():
    play = AtTable(apart()).do("move", to=(5, 1))
    play.table.undo()
    assert play.table.undo_stack.why_not_redo(["Ada"]) == ""
    assert play.do("move", to=(2, 2)).table.undo_stack.why_not_redo(["Ada"]) == "There is nothing to redo."


def test_undo_stops_at_a_roll():
    play = AtTable(Fight(figure("Ada", 1, 1), figure("Grub", 2, 1))).do("attack").do("stand")
    play.table.answer(90)
    assert play.why_not_undo("Grub") == "The dice have been rolled."


def test_undo_stops_at_the_opponents_answer():
    play = AtTable(fight := apart()).do("move", to=(5, 1)).do("move", to=(11, 1))
    assert (play.why_not_undo("Ada"), play.why_not_undo("Grub")) == ("The other side has answered.", "")
    play.table.undo()
    assert (fight["Ada"].base.corner, play.why_not_undo("Grub")) == ((5, 1), "The other side has answered.")


@pytest.mark.parametrize("grub", [(4, 2), (0, 2)], ids=["an enemy", "only ground"])
def test_undo_stops_at_something_newly_seen(grub):
    fight = Fight(figure("Ada", 0, 0), figure("Grub", *grub), rows=["......", "####.#", "......"], fog=True)
    assert AtTable(fight).do("move", to=(4, 0)).why_not_undo("Ada") == "Something new has been seen."


@pytest.mark.parametrize(("hidden", "why_not"), [(True, ""), (False, "The other side has answered.")])
def test_the_computers_answer_blocks_undo_only_for_a_figure_that_is_seen(hidden, why_not):
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 15, 1, hidden=hidden))
    play = AtTable(fight, computers={"Grub": "quick"}).do("move", to=(5, 1))
    play.table.undo_stack.answer(fight.offers("hold")[0], None)
    assert play.why_not_undo("Ada") == why_not


def test_undo_passes_over_what_standing_orders_answered():
    play = AtTable(fight := apart(), orders={"Ada": {"with-a-walk": "never"}}).do("move", to=(2, 1))
    play.table.undo()
    assert (fight.waiting_for, fight["Ada"].base.corner) == (("Ada", "turn"), (1, 1))
    play.table.redo()
    assert fight.waiting_for == ("Grub", "turn")


def test_undoing_does_not_change_the_coming_dice():
    duel = scenario(figure("Ada", 1, 1), figure("Grub", 2, 1))
    wavering = Table(Battle(duel, 5))
    wavering.answer(next(one for one in wavering.battle.question.answers if one.verb == "attack"))
    wavering.undo()
    assert play_on(wavering.battle, 30).history == play_on(Battle(duel, 5), 30).history


def test_a_loaded_save_is_taken_over_at_any_checkpoint_with_the_dice_as_they_stood():
    played = play_on(Battle(scenario(figure("Ada", 1, 1), figure("Grub", 2, 1)), 3), 1000)
    loaded = saves.decode(saves.encode(played), Path("saved"))
    assert loaded.checkpoints == played.checkpoints
    assert (loaded.checkpoints[0][0], loaded.checkpoints[-1][0]) == (0, len(played.history))
    for length, _ in loaded.checkpoints[::5]:
        twin = play_on(loaded.taken_over_at(length), 1000)
        assert (twin.history, facts(twin.state)) == (played.history, facts(played.state))


def test_a_program_that_opens_and_saves_a_battle_keeps_its_seating(tmp_path):
    seating = Seating({"Grub": "quick"}, {"Ada": {"defence": "parry"}})
    saves.save_battle(apart().battle, tmp_path / "a", seating=seating)
    saves.save_battle(saves.open_battle(tmp_path / "a"), tmp_path / "b")
    assert Table(saves.open_battle(tmp_path / "b")).seating == seating


def test_a_saves_summary_has_its_title_round_and_picture(tmp_path):
    saves.save_battle(apart(title="Apart").battle, tmp_path / "a", png(8, 8))
    summary = saves.save_summary(tmp_path / "a")
    assert (summary.title, summary.round, summary.picture, summary.is_over) == ("Apart", 1, png(8, 8), False)
