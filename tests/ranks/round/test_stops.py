"""A player calls for the count to stop, and may then change actions."""

import pytest

from game.engine.battle import Battle
from game.engine.questions import Answer
from game.files import saves
from game.table.seat import TableSeat
from game.table.table import Table
from game.view.requests import GiveAnswer
from game.view.updates import Prompt, Role
from tests.ranks.table import MISS, Bout, fighter, says
from tests.seats.wire import Wire
from tests.table import scenario

BOW = {"weapons": ["self bow"]}


def stop(rank):
    return says("stop-after", choice=str(rank))


def apart(x=12, **keys):
    return Bout(fighter("Ada", 2, 2, **BOW), fighter("Grub", x, 2), **keys)


def test_nobody_is_stopped_unless_they_call_for_it():
    assert apart().declare().state.round == 2


@pytest.mark.parametrize("rank", range(1, 10))
def test_an_action_can_be_changed_after_any_rank(rank):
    bout = apart().declare(Ada=[stop(rank), says("defend")])
    assert (bout.rank, bout.waiting_for) == (rank, ("Ada", "called"))
    bout.do("reconsider").do("shoot")
    assert [one.tasks[0].rank for one in bout.events if type(one).__name__ == "Declared" and one.rank] == [
        max(3, rank) + 3
    ]


def test_only_the_side_that_called_is_asked_and_only_in_that_round():
    bout = apart().declare(Ada=[stop(4), says("defend")]).do("carry-on")
    assert bout.state.round == 2
    assert bout.declare().state.round == 3


def test_the_call_is_for_every_figure_of_the_side():
    bout = Bout(fighter("Ada", 2, 2, "Red"), fighter("Bo", 2, 4, "Red"), fighter("Grub", 12, 2))
    bout.declare(Bo=[stop(2), says("defend")])
    assert [one.target for one in bout.offers("reconsider")] == ["Ada", "Bo"]


def test_a_call_is_shown_and_can_be_taken_back():
    bout = apart().do(**stop(4))
    assert "will stop after rank 4" in bout.battle.rules.display.prompt(bout.view, bout.asked)
    assert bout.do("no-stop-after", choice="4").declare().state.round == 2


def test_one_more_rank_stops_again_after_the_next():
    bout = apart().declare(Ada=[stop(4), says("defend")]).do("one-more-rank")
    assert (bout.rank, bout.waiting_for) == (5, ("Ada", "called"))


def passing():
    """Grub is asked on rank 4 whether it strikes Ada, who walks up."""
    return Bout(fighter("Ada", 2, 2), fighter("Grub", 6, 2), lets_arrivals_pass=False).declare(Ada=says("attack"))


def test_a_stop_can_be_called_in_the_middle_of_an_action_for_this_rank_or_a_later_one():
    bout = passing()
    assert [one.choice for one in bout.offers("stop-after")] == list("456789")
    assert bout.do(**stop(4)).waiting_for == ("Grub", "opportunity")
    assert bout.do("opportunity").roll(attack=MISS, parry=MISS).waiting_for == ("Grub", "called")


def test_a_call_in_the_middle_of_an_action_is_saved(tmp_path):
    saves.save_battle(passing().do(**stop(6)).battle, tmp_path / "called.json")
    bout = passing()
    bout.battle = saves.open_battle(tmp_path / "called.json")
    assert (bout.do("let-pass").rank, bout.waiting_for) == (6, ("Grub", "called"))


def test_the_other_side_is_not_told_of_a_call():
    bout = apart(fog=True).do(**stop(4))
    assert (bout.state.told_to("Ada").stops, bout.state.told_to("Grub").stops) == ((("Ada", 4),), ())
    assert bout.battle.history[-1][1] == ("Ada",)


def test_the_option_every_rank_asks_after_each_but_the_last():
    bout, asked = apart(options={"every_rank": True}).declare(), []
    while bout.state.round == 1:
        asked += [bout.rank] * (bout.asked.figure == "Ada")
        bout.do("carry-on")
    assert asked == list(range(1, 10))


@pytest.mark.parametrize("rank", [1, 5])
def test_a_stop_that_an_unseen_figure_calls_sends_the_enemy_nothing(rank):
    def sent(*answers):
        figures = fighter("Ada", 0, 0, INT=5), fighter("Grub", 4, 0)
        table = Table(Battle(scenario(*figures, rules="ranks", rows=["..#.."] * 3, fog=True), 1))
        ada, grub = (Wire(TableSeat(table, Role((side,), (side,)))) for side in ("Ada", "Grub"))
        for seat, answer in [(ada, Answer("wait")), *((grub, answer) for answer in answers)]:
            prompt = [update for update in iter(seat.receive, None) if isinstance(update, Prompt)][-1]
            seat.send(GiveAnswer(prompt.number, answer)).result()
        assert list(iter(ada.receive, None))
        assert table.battle.state.round == 2
        return ada.traffic

    call, wait = Answer("stop-after", choice=str(rank)), Answer("wait")
    assert sent(wait) == sent(call, wait, Answer("carry-on"))
