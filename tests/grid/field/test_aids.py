"""Standing orders, threats, the table of odds, and survivors."""

import random

import pytest

from game.board.base import Base
from game.board.sight import in_sight
from game.bot.players import RandomPlayer
from game.engine.battle import Battle
from game.engine.seating import Seating
from game.scenario.rulesets import load_ruleset
from tests.generated import random_scenario
from tests.table import Fight, figure, scenario

RULES = load_ruleset("grid")
BRISK = {order.name: order.brisk for order in RULES.tactics.standing_orders}


def duel():
    return Fight(figure("Ada", 1, 1, "Red", skills={"combat": 70}), figure("Grub", 2, 1, "Blue"))


@pytest.mark.parametrize(
    ("choice", "verb"),
    [("parry if hit", "conditional-parry"), ("parry", "parry"), ("evade", "evade"), ("none", "stand")],
)
def test_a_figures_order_comes_before_its_sides(choice, verb):
    battle = duel().do("attack").battle
    seating = Seating(orders={"Blue": {"defence": choice}})
    assert seating.answer_by_orders(battle).verb == verb
    seating.orders["Grub"] = {"defence": "ask"}
    assert seating.answer_by_orders(battle) is None


@pytest.mark.parametrize(("roll", "verb"), [(70, "roll-evade"), (71, "abort-evade")])
def test_an_evade_is_rolled_only_if_the_attack_hits(roll, verb):
    battle = duel().do("attack").do("evade").roll(attack=roll).battle
    seating = Seating(orders={"Blue": BRISK})
    assert seating.answer_by_orders(battle).verb == verb


def test_with_brisk_orders_an_attack_asks_nobody_anything():
    table = scenario(figure("Ada", 1, 1, like="spearman"), figure("Grub", 2, 1, like="swordsman"))
    for seed in range(40):
        battle = Battle(table, seed)
        seating = Seating(orders={"Ada": BRISK, "Grub": BRISK})
        battle.answer(next(answer for answer in battle.question.answers if answer.verb == "attack"))
        while answer := seating.answer_by_orders(battle):
            battle.answer(answer)
        assert battle.outcome or battle.question.topic == "turn"


@pytest.mark.parametrize("seed", range(4))
def test_any_orders_give_legal_answers(seed):
    battle, chance, player = Battle(random_scenario(seed), seed), random.Random(seed), RandomPlayer(RULES, seed)
    for _ in range(200):
        if question := battle.question:
            seating = Seating(
                orders={
                    question.side: {order.name: chance.choice(order.choices) for order in RULES.tactics.standing_orders}
                }
            )
            battle.answer(seating.answer_by_orders(battle) or player.decide(battle.view(question.side), question))


def test_threats_are_where_a_blow_or_a_charge_would_be_offered():
    rows = ["..........", "....#.....", "..........", ".....::..."]
    threats = RULES.display.threats(scenario(figure("Ada", 9, 0), figure("Grub", 1, 1), rows=rows).start, "Ada")
    assert not threats["shoot"]
    for x, y in Base(0, 0, 10, 4).squares():
        if rows[y][x] != "#" and (x, y) != (1, 1):
            fight = Fight(figure("Grub", 1, 1), figure("Ada", x, y), rows=rows)
            assert ((x, y) in threats["strike"]) == bool(fight.offers("attack"))
            assert ((x, y) in threats["charge"]) == bool(fight.offers("charge"))


def test_an_archer_threatens_what_it_can_see():
    chance = random.Random(1)
    rows = ["".join("#" if y and chance.random() < 0.1 else "." for _ in range(20)) for y in range(14)]
    state = scenario(figure("Ada", 0, 0), figure("Grub", 9, 0, like="archer"), rows=rows).start
    floor = [(x, y) for x, y in Base(0, 0, 20, 14).squares() if rows[y][x] == "." and (x, y) != (9, 0)]
    assert RULES.display.threats(state, "Ada")["shoot"] == {
        at for at in floor if in_sight(state.board, Base(9, 0), Base(*at))
    }


@pytest.mark.parametrize(
    ("spell", "power", "furthest"),
    [("disruption", 4, 10), ("searing breath", 4, 6), ("befuddle", 1, 0), ("heal", 4, 0)],
)
def test_a_caster_threatens_as_far_as_a_spell_that_it_can_pay_for(spell, power, furthest):
    caster = figure("Grub", 0, 0, spells=[spell], stats={"POW": power})
    state = scenario(figure("Ada", 19, 0), caster, rows=["." * 20]).start
    assert RULES.display.threats(state, "Ada")["shoot"] == {(x, 0) for x in range(1, furthest + 1)}


def test_each_column_of_the_odds_is_what_the_defender_is_told():
    fight = duel()
    table = fight.forecast("attack").table
    assert table.columns == ("None", "Parry if hit", "Parry", "Evade")
    fight.do("attack")
    for column, verb in enumerate(("stand", "conditional-parry", "parry", "evade")):
        told, listed = dict(fight.forecast(verb).chances), {row.label: row.chances[column] for row in table.rows}
        assert all(listed[label] == told[label] for label in ("Hit", "Serious or worse", "Major wound"))
        assert listed["Gains 1 manoeuvre"] == told["1 manoeuvre to Ada"]


def test_stops_after_a_waypoint_cost_the_whole_way():
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 18, 10))
    stops = fight.asked.placing[fight.offers("move")[0]].stops_after([Base(5, 1)])
    assert (stops[Base(5, 1)], stops[Base(3, 1)], stops[Base(7, 3)]) == (8, 12, 12)
    assert Base(2, 1) not in stops


@pytest.mark.parametrize("like", RULES.setup.stock)
def test_a_stock_figure_survives_as_itself(like):
    before = scenario(figure("One", 3, 3, like=like)).start
    after = scenario(*RULES.setup.survivors(before, "One", {})).start
    assert [RULES.display.card(after, name) for name in after.figures] == [
        RULES.display.card(before, name) for name in before.figures
    ]


def test_survivors_keep_their_wounds_fatigue_and_gear():
    wear = {"wounds": {"left leg": 6}, "useless": ["left leg"], "fatigue": "tired", "weapon_damage": {"war sword": 3}}
    fight = Fight(figure("Ada", 1, 1, "Red", mount="horse"), figure("Bren", 5, 5, "Red", **wear), figure("Grub", 9, 9))
    assert (fight.hit_points("Bren", "left leg"), fight["Bren"].is_prone, fight["Bren"].fatigue) == (-1, True, 2)
    ada, bren = RULES.setup.survivors(fight.state, "Red", {})
    assert ada["mount"]["name"] == "Ada's horse"
    assert {key: bren[key] for key in wear} == wear
    fight["Bren"].out = "dead"
    assert RULES.setup.survivors(fight.state, "Red", {}) == [ada]
