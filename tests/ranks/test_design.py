"""The designer's forms and imported creatures, under the strike-rank rules."""

import json
from pathlib import Path

import pytest

from game.files.library import read_figure_alone
from game.importers.creatures import read_creatures
from game.scenario.rulesets import load_ruleset
from game.schema.forms import keys_of_form
from game.ui.designer.figure_design import FigureDesign
from tests.designer.bestiary import REEVE, WYRM


@pytest.fixture(autouse=True)
def _empty_library(monkeypatch, tmp_path):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))


def only(scenario):
    return next(iter(scenario.start.figures.values()))


def change(blueprint, within, key, value):
    fields = keys_of_form(blueprint.form)
    blueprint.change(next(field for field in fields if (field.within, field.name) == (within, key)), value)


@pytest.mark.parametrize("name", ["ranks", "modern"])
def test_opening_a_stock_figure_changes_nothing_about_it(name):
    rules = load_ruleset(name)
    for like in rules.setup.stock:
        blueprint = FigureDesign(rules, {"like": like}, {}, None)
        assert blueprint.faults == []
        opened, stock = (
            only(blueprint.scenario),
            only(read_figure_alone(rules, {"name": "Stock", "like": like}, {}, Path())),
        )
        assert (opened.gear, opened.worn) == (stock.gear, stock.worn)
        assert (opened.profile.spells, opened.profile.burden) == (stock.profile.spells, stock.profile.burden)


def test_a_dagger_on_the_back_stays_there():
    blueprint = FigureDesign(load_ruleset("ranks"), {"spare": ["hatchet"], "slung": ["dagger"]}, {}, None)
    assert [only(blueprint.scenario).item(name).place for name in ("hatchet", "dagger")] == ["spare", "slung"]


def test_layers_points_and_the_warning_of_a_slow_blow():
    blueprint = FigureDesign(load_ruleset("ranks"), {"weapons": ["broadsword"], "spells": ["heal 2"]}, {}, None)
    change(blueprint, "armour", "all", "plate")
    change(blueprint, "underneath", "head", "stiff leather")
    change(blueprint, "spell_points", "heal", 5)
    figure = only(blueprint.scenario)
    assert (figure.worn[6].points, figure.profile.spells) == (10, {"heal": 5})
    assert any("lands on rank 11" in section.note for page in blueprint.form.values() for section in page)
    change(blueprint, "", "spells", None)
    assert blueprint.faults == [] and "spell_points" not in blueprint.entry


@pytest.mark.parametrize("name", ["ranks", "modern"])
def test_a_stat_block_keeps_what_these_rules_can_use(name):
    rules = load_ruleset(name)
    (reeve, wyrm), tables, notes = read_creatures(json.dumps([REEVE, WYRM]), rules)
    state = read_figure_alone(rules, reeve, tables, Path()).start
    figure = state.figures["Marsh reeve"]
    assert (figure.hit_points, [one.points for one in figure.worn]) == ((9, 9, 10, 11, 8, 8, 9), [1, 1, 3, 3, 0, 0, 4])
    assert [item.name for item in figure.held] == ["eel fork", "wicker shield"]
    assert [figure.profile.skills[skill] for skill in ("dodge", "eel fork", "dagger (imported)")] == [44, 71, 58]
    assert (figure.profile.move, figure.profile.body, figure.profile.spells) == (3, "humanoid", {"heal": 2})
    assert state.weapons["reed bow"].bands[0].metres == 70
    assert [item.place for item in only(read_figure_alone(rules, wyrm, tables, Path())).gear] == ["natural"]
    assert all(lost in " ".join(notes) for lost in ("Eel lore", "Call Eels", "Whistle"))
