"""What the strike-rank rules tell the player: the track, forecasts, cards and the log."""

import pytest

from game.engine.display import ActionSpan
from tests.ranks.table import Bout, fighter, says


def lanes(bout):
    return {lane.name: lane.spans for lane in bout.battle.rules.display.track(bout.view).lanes}


def facts(forecast):
    return {fact.label: fact.value for fact in forecast.facts}


def test_the_track_has_each_declared_deed_and_a_defender_holds_the_whole_round():
    bout = Bout(fighter("Ada", 1, 1, INT=8), fighter("Bo", 2, 1, INT=9), fighter("Cai", 9, 9))
    bout.do("attack", target="Bo").do("defend")
    assert lanes(bout) == {
        "Ada": (ActionSpan(7, 7, "strike", "attack Bo"),),
        "Bo": (ActionSpan(1, 10, "guard", "defend"),),
        "Cai": (),
    }


def test_two_who_go_for_each_other_meet_halfway_and_the_forecast_knows_it():
    """Each sets off on rank 3, at 3 m a rank. The 12 m between them take two ranks, and put 7 off to 9."""
    bout = Bout(fighter("Ada", 1, 1, INT=8), fighter("Bo", 8, 1))
    forecast = bout.do("attack", target="Bo").forecast("attack", target="Ada")
    assert [beat[:3] for beat in forecast.spans] == [(3, 4, "move"), (9, 9, "strike")]
    assert forecast.meets[1].corner == (4, 1)
    bout.do("attack", target="Ada").finish_round()
    assert bout.ranks_of("Attacked", "Bo") == [9] and bout["Ada"].base.corner == (4, 1)


@pytest.mark.parametrize(("dex", "told"), [(16, "later"), (12, "later"), (11, "at once"), (10, "first")])
def test_the_forecast_says_who_strikes_first(dex, told):
    bout = Bout(fighter("Ada", 1, 1, INT=8), fighter("Bo", 2, 1, DEX=dex))
    forecast = bout.do("attack", target="Bo").forecast("attack", target="Ada")
    assert facts(forecast)["Ada attacks"] == f"{told}, on rank 7"


def test_a_charge_is_called_a_plain_blow_only_if_the_enemy_cuts_its_run_short():
    """It needs three ranks of running, and has 14 m to go if Ada stands still."""
    for deed, is_plain in (says("defend"), False), (says("attack", "Bo"), True):
        bout = Bout(fighter("Ada", 1, 1, INT=8, move=6), fighter("Bo", 9, 1))
        forecast = bout.do(**deed).forecast("charge", target="Ada")
        assert any("plain blow" in label for label in facts(forecast)) == is_plain


def test_aiming_shows_its_cost_before_it_is_chosen():
    bout = Bout(fighter("Ada", 1, 1, INT=8, weapons=["light pistol"]), fighter("Bo", 5, 1), rules="modern")
    plain, aimed = bout.forecast("shoot").spans[0], bout.forecast("steady", choice="2").spans[0]
    assert (aimed.first, aimed.last) == (plain.last, plain.last + 2)


def test_an_archer_who_is_offered_a_kick_is_told_why_there_is_no_shot():
    rows = ["...#....", "...#....", "........"]
    bout = Bout(fighter("Ada", 1, 0, INT=8, weapons=["long bow"]), fighter("Bo", 5, 0), rows=rows)
    assert bout.refusal("shoot", target="Bo").reason in bout.forecast("attack", target="Bo").facts[0].label


def test_odds_before_the_first_round_are_those_of_the_plain_skill():
    bout = Bout(fighter("Ada", 1, 1, weapons=["light pistol"]), fighter("Bo", 5, 1), rules="modern")
    assert bout.battle.rules.display.odds(bout.battle.scenario.start, "Ada", "Bo", "none")["hit"] == pytest.approx(0.5)


def test_the_card_has_whole_fatigue_points():
    """STR 11 and CON 13, less 1.5 for the broadsword."""
    bout = Bout(fighter("Ada", 1, 1), fighter("Bo", 5, 1))
    assert {fact.label: fact.value for fact in bout.battle.rules.display.card(bout.state, "Ada").numbers}[
        "Fatigue"
    ] == "22/24"


def test_a_slow_blow_is_told_as_carried_on_only_in_the_next_round():
    bout = Bout(fighter("Ada", 1, 1, spare=["dagger"]), fighter("Bo", 2, 1))
    bout.declare(Ada=[says("draw"), says("attack", "Bo", using="dagger")]).finish_round().declare()
    told = [line for line in bout.log if line.startswith("Ada") and "will" in line]
    assert told[0].startswith("Ada will draw the dagger and attack Bo with it")
    assert told[1].startswith("Ada carries on, and will attack Bo")


@pytest.mark.parametrize(("gap", "order"), [("#", "Ada Cai Bo"), (".", "Ada Bo Cai")])
def test_under_fog_a_side_declares_together_while_no_enemy_could_hear(gap, order):
    figures = fighter("Ada", 0, 0, "Red", INT=8), fighter("Bo", 4, 0, INT=9), fighter("Cai", 0, 1, "Red", INT=10)
    assert Bout(*figures, rows=[f"..{gap}.."] * 2, fog=True).state.to_declare == tuple(order.split())


@pytest.mark.parametrize(("dodge", "best"), [(10, "parry"), (95, "dodge")])
def test_space_takes_the_better_defence(dodge, best):
    bout = Bout(fighter("Ada", 1, 1), fighter("Bo", 2, 1, skills={"dodge": dodge}))
    bout.declare(Ada=says("attack", "Bo"), Bo=says("defend", choice="parry and dodge")).until("Bo", "defence")
    keys = {bout.battle.rules.display.wording(bout.view, bout.asked, one).key: one.verb for one in bout.asked.answers}
    assert keys["space"] == best


def test_the_prompt_names_who_is_to_be_attacked():
    bout = Bout(fighter("Ada", 1, 1, INT=8), fighter("Bo", 2, 1)).do("attack", target="Bo")
    assert bout.battle.rules.display.prompt(bout.view, bout.asked) == "What will Bo do this round? Ada will attack Bo."


@pytest.mark.parametrize(("keys", "faces"), [({}, 3), ({"DEX": 8}, 2), ({"DEX": 20, "SIZ": 20}, 6)])
def test_the_odds_of_an_aimed_blow_allow_for_an_opening_that_comes_too_late(keys, faces):
    """At half of 50% less 10, and only on those faces of the D6 that leave its rank of 7, 8 or 3 no later than 10."""
    bout = Bout(fighter("Ada", 1, 1, INT=8, **keys), fighter("Bo", 2, 1))
    assert dict(bout.forecast("aim", choice="head").chances)["Hit"] == pytest.approx(0.15 * faces / 6)


@pytest.mark.parametrize(("rules", "skill", "at_most"), [("ranks", 50, 50), ("ranks", 120, 95), ("modern", 2, 5)])
def test_a_roll_says_the_most_that_succeeds(rules, skill, at_most):
    bout = Bout(fighter("Ada", 1, 1, skills={"combat": skill}), fighter("Bo", 2, 1), rules=rules)
    assert bout.declare(Ada=says("attack", "Bo")).until("Ada", "attack").asked.at_most == at_most


def test_a_second_choice_of_guard_has_its_forecast_but_is_not_among_the_computers_answers():
    bout = Bout(fighter("Ada", 1, 1, INT=8, weapons=["broadsword", "heater"]), fighter("Bo", 2, 1))
    bout.do("guard", using="broadsword")
    assert all(answer.verb != "guard" for answer in bout.asked.answers)
    assert facts(bout.forecast("guard", using="heater"))["Stops"] == "12 points"
