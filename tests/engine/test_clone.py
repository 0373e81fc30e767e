"""A clone is the same battle at any question, and goes its own way from there."""

import pytest

from game import computer, open_battle
from tests.checker import facts
from tests.table import Fight, figure


@pytest.mark.parametrize("name", ["the-duel", "the-fountain-court", "the-savings-bank", "the-night-raid"])
def test_a_clone_made_at_any_question_goes_on_alike_and_leaves_the_battle_alone(name):
    battle = open_battle(name, seed=1)
    player = computer("quick", battle)
    for _ in range(40):
        if not (question := battle.question):
            break
        answer, twin = player.decide(battle.view(question.side), question), battle.clone()
        before = list(battle.history), facts(battle.state)
        twin.answer(answer)
        assert (battle.history, facts(battle.state)) == before
        battle.answer(answer)
        assert (twin.history, facts(twin.state), twin.answered) == (
            battle.history,
            facts(battle.state),
            battle.answered,
        )


def test_a_clone_of_a_battle_with_real_dice_waits_for_the_same_roll():
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 2, 1), initiative=[7])
    assert fight.battle.clone().question == fight.asked
