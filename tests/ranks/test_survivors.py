"""What a figure takes out of a battle."""

import pytest
from msgspec.structs import replace

from game.scenario.rulesets import load_ruleset
from tests.table import entry, scenario


def next_battle(rules, state, side):
    return scenario(*load_ruleset(rules).setup.survivors(state, side, {}), rules=rules, rows=["." * 100] * 4).start


def report(state, name):
    return {fact.label: fact.value for fact in load_ruleset("ranks").display.aftermath(state, name)}


@pytest.mark.parametrize("rules", ["ranks", "modern"])
def test_an_untouched_figure_comes_back_the_same(rules):
    stock = load_ruleset(rules).setup.stock
    figures = [entry(name, 3 * number, 0, "Red", like=name) for number, name in enumerate(stock)]
    state = scenario(*figures, rules=rules, rows=["." * 100] * 4).start
    after = next_battle(rules, state, "Red").figures
    for figure in (one for one in state.figures.values() if one.rider or not one.is_steed):
        twin = after[figure.name]
        assert (twin.gear, twin.worn, twin.total) == (figure.gear, figure.worn, figure.total)
        assert vars(twin.profile) == vars(figure.profile)


def test_wounds_dents_and_spent_ammunition_are_carried_on():
    figure = entry("Ada", 1, 1, weapons=["sai", "sai"], spare=["self bow", "javelin"], armour="plate")
    state = scenario(figure, entry("Bo", 3, 1, "Ada"), rules="ranks").start
    ada = state.figures["Ada"]
    _, sai, bow, javelin, *natural = ada.gear
    ada.gear = (replace(sai, armour=7), replace(bow, shots=4), replace(javelin, shots=0), *natural)
    ada.hit_points, ada.total, ada.magic_points = (4, 4, 4, 5, 3, -3, -1), 1, 6
    ada.maimed, ada.worn = {5: 7}, (replace(ada.worn[0], points=6), *ada.worn[1:])
    state.round, state.rank, state.figures["Bo"].total, state.figures["Bo"].dies_at = 2, 5, 0, 50
    twin, bo = next_battle("ranks", state, "Ada").figures.values()
    assert (twin.out, bo.out, bo.dies_at) == ("unconscious", "unconscious", 40)  # 35 ranks run into a fourth round
    assert (twin.hit_points, twin.total, twin.magic_points, twin.scarred) == ((4, 4, 4, 5, 3, -3, -1), 1, 6, (5,))
    assert [(item.name, item.armour, item.shots) for item in twin.gear[:-2]] == [("sai", 7, 0), ("self bow", 5, 4)]
    assert [one.points for one in twin.worn[:2]] == [6, 8]


def test_the_report_tells_what_lasts():
    state = scenario(entry("Ada", 1, 1), rules="ranks").start
    ada, state.round = state.figures["Ada"], 1
    assert report(state, "Ada") == {}
    ada.hit_points, ada.total, ada.dies_at = (-4, 4, 4, 5, -3, 3, 4), 0, 70
    ada.maimed, ada.severed, ada.ticks = {0: 1, 4: 1}, (4,), ("dodge", "fist")
    facts = report(state, "Ada")
    assert "7 rounds" in facts["Dying"]
    assert "right arm" in facts["Severed"] and "right leg" in facts["Maimed"]
    assert "4 weeks" in facts["Healing"]  # from -4 to 3, at 2 a week
    assert facts["Experience checks"] == "dodge, fist"
