"""The GM brings on, delays and cancels reinforcements."""

from game.engine.battle import Battle
from game.engine.rulings import Ruling
from tests.common.test_added_figures import MOUNT
from tests.common.test_gm_powers import STOCK, every_ruleset, log_of, rule
from tests.table import entry, scenario


def with_reinforcements(rules, **keys):
    """Two guards and a rider are due to join Bo in round 3."""
    like = {"like": STOCK[rules]}
    guards = entry("Guard", 12, 3, "Bo", count=2, arrives=3, **like)
    rider = entry("Rider", 14, 7, "Bo", mount={"like": MOUNT[rules], "name": "Dobbin"}, arrives=3, **like)
    figures = entry("Ada", 1, 1, **like), entry("Bo", 18, 1, **like), guards, rider
    return Battle(scenario(*figures, rules=rules, **keys), 1)


def pass_until_round(battle, round):
    while battle.state.round < round:
        question, view = battle.question, battle.view(battle.question.side)
        passes = (one for one in question.answers if battle.rules.display.wording(view, question, one).key == "space")
        battle.answer(next(passes))


def on_board(battle):
    return {name: one.base.corner for name, one in battle.view("Ada").figures.items() if name not in ("Ada", "Bo")}


@every_ruleset
def test_a_rider_is_brought_on_now_at_another_square(rules):
    battle = with_reinforcements(rules)
    rule(battle, "reinforcements", choice="Rider", option="bring on now", at=(6, 6))
    assert on_board(battle) == {"Rider": (6, 6), "Dobbin": (6, 6)}
    assert "GM: Rider is brought on." in log_of(battle, "Ada")


@every_ruleset
def test_all_who_are_due_together_come_on_at_their_own_squares(rules):
    battle = with_reinforcements(rules)
    rule(battle, "reinforcements", choice="All of Bo, round 3", option="bring on now")
    places = on_board(battle)
    assert (places["Guard 1"], places["Rider"], len(set(places.values()))) == ((12, 3), (14, 7), 3)


@every_ruleset
def test_one_comes_early_one_comes_late_and_one_is_cancelled(rules):
    battle = with_reinforcements(rules)
    rule(battle, "reinforcements", choice="Guard 1", option="set the round", amount=2, at=(9, 9))
    rule(battle, "reinforcements", choice="Rider", option="set the round", amount=4)
    rule(battle, "reinforcements", choice="Guard 2", option="cancel")
    for round, expected in (2, {}), (3, {}), (4, {"Rider": (14, 7), "Dobbin": (14, 7)}):
        pass_until_round(battle, round)
        assert on_board(battle) == {"Guard 1": (9, 9)} | expected
    rule(battle, "reinforcements", choice="Guard 2", option="bring on now", at=(9, 9))
    assert max(abs(part - 9) for part in on_board(battle)["Guard 2"]) == 1


@every_ruleset
def test_cancelled_figures_are_not_losses_and_no_longer_keep_their_side_in_the_battle(rules):
    battle = with_reinforcements(rules, sides=[{"name": "Bo", "rout": 50}])
    rule(battle, "reinforcements", choice="All of Bo, round 3", option="cancel")
    assert not battle.outcome
    rule(battle, "fate", "Bo", "dead")
    assert battle.outcome.winner == "Ada"


def test_a_past_round_or_a_square_off_the_map_is_refused():
    battle = with_reinforcements("grid", round_limit=9)
    ruling = Ruling("reinforcements", choice="Rider", option="set the round", amount=1)
    assert battle.cannot_rule(ruling).reason == "Round must be from 2 to 9."
    assert "off the map" in battle.cannot_rule(ruling.having("amount", 2).having("at", (40, 1))).reason
