"""Nothing depends on the order of the sides and figures in a file."""

import random
from collections import Counter

import pytest

from game.bot.players import QuickPlayer
from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.questions import Answer
from game.rules import RULESETS
from tests.table import Play, entry, scenario

TROOPS = {"grid": "swordsman", "ranks": "swordsman", "modern": "police officer", "arc": "soldier"}


def fought(fight, seed):
    """Each figure has its own dice for each purpose, so only the order of play can change what it rolls."""
    battle, player, dice = Battle(fight, seed=None), QuickPlayer(fight.rules), {}
    choices = []
    while asked := battle.question:
        if isinstance(asked, Roll):
            key = f"{seed} {asked.figure} {asked.purpose}"
            own = dice.setdefault(key, random.Random(key))
            battle.answer(sum(int(own.random() * asked.sides) + 1 for _ in range(asked.dice)))
        else:
            choices.append((asked.figure, player.decide(battle.view(asked.side), asked)))
            battle.answer(choices[-1][1])
    return choices, battle.outcome


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(2))
def test_a_battle_goes_the_same_way_however_its_file_is_ordered(rules, seed):
    lines = ("Red", 2), ("Blue", 7)
    figures = [entry(f"{side} {y}", x, y, side, like=TROOPS[rules]) for side, x in lines for y in (2, 3, 4)]
    sides = [{"name": "Red"}, {"name": "Blue"}]
    first, second = (
        fought(scenario(*figures[::way], sides=sides[::way], rules=rules, round_limit=4), seed) for way in (1, -1)
    )
    assert len(first[0]) > 10
    assert first == second


@pytest.mark.parametrize("rules", RULESETS)
def test_the_figure_listed_first_is_asked_first_about_half_the_time(rules):
    duel = scenario(entry("Ada", 2, 2, like=TROOPS[rules]), entry("Bo", 8, 2, like=TROOPS[rules]), rules=rules)
    asked = Counter(Battle(duel, seed).question.figure for seed in range(200))
    assert 79 <= asked["Ada"] <= 121  # three standard deviations of 200 tosses of a coin


@pytest.mark.parametrize("rules", ["ranks", "modern", "arc"])
def test_equal_rolls_are_rolled_again_and_the_winner_goes_first_in_odd_rounds(rules):
    pair = entry("Ada", 2, 2, like=TROOPS[rules]), entry("Bo", 8, 2, like=TROOPS[rules])
    play, asked = Play(*pair, rules=rules, rolls_for_ties=True).roll(tie=[40, 40, 12, 77]), []
    for _ in range(6):
        asked.append(play.asked.figure)
        play.do("defend")
    assert asked == ["Bo", "Ada", "Ada", "Bo", "Bo", "Ada"]


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(("face", "first"), [(1, "Ada"), (2, "Bo")])
def test_the_sides_roll_to_see_which_deploys_first(rules, face, first):
    sides = [{"name": "Bo", "deploy": [7, 0, 3, 3]}, {"name": "Ada", "deploy": [0, 0, 3, 3]}]
    play = Play(entry("Bo", 8, 2), entry("Ada", 2, 2), sides=sides, rules=rules)
    assert play.asked.purpose == "which side deploys first: 1 for Ada, 2 for Bo"
    play.battle.answer(face)
    assert play.waiting_for == (first, "deploy")


@pytest.mark.parametrize("rules", RULESETS)
def test_reinforcements_roll_for_a_square_that_both_want(rules):
    late = [entry(name, 5, 5, side, arrives=2) for name, side in (("Cy", "Ada"), ("Di", "Bo"))]
    fight = scenario(entry("Ada", 0, 0), entry("Bo", 19, 11), *late, rules=rules)
    winners = set()
    for seed in range(10):
        battle = Battle(fight, seed)
        while battle.state.round < 2:
            battle.answer(Answer("hold" if rules == "grid" else "defend"))
        winners |= {name for name in ("Cy", "Di") if battle.state.figures[name].base.corner == (5, 5)}
    assert winners == {"Cy", "Di"}
