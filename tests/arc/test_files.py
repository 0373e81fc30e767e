"""Scenario keys, survivors, imported creatures and the designer's forms."""

import json
import re
from pathlib import Path

import pytest

from game.disk.errors import FileError
from game.importers.creatures import read_creatures
from game.rules.arc.model.numbers import STATS, Numbers, Options
from game.rules.arc.model.state import CONDITIONS
from game.rules.arc.model.weapons import OTHER_SKILLS, WEAPON_SKILLS
from game.rules.arc.setup.keys import TRAITS
from game.scenario.reader import parse_scenario
from game.scenario.rulesets import load_ruleset
from tests.arc.kit import BUSY, Bout, duel, fighter
from tests.checker import check_battle
from tests.designer.bestiary import GHOST, REEVE, WYRM
from tests.table import entry

RULES = load_ruleset("arc")
REFERENCE = Path(__file__).parents[2] / "docs" / "arc-scenarios.md"


@pytest.mark.parametrize(
    ("ada", "keys", "fault"),
    [
        ({"stats": {"CO": 4, "Agility": 5}, "skills": {"dodge": 0}}, {}, "Agility: 5 may not top its parent CO"),
        ({"skills": {"ride": 6}}, {}, "ride: 6 may not top the main stat"),
        ({"weapons": ["flail", "small shield"]}, {}, "more than two hands"),
        ({"spare": ["dagger"] * 7, "armour": 1}, {}, "9 items, and can carry 3 + BU = 8"),
        ({"weapons": ["swrod"]}, {}, 'the nearest known is "sword"'),
        ({"wounds": {"BU": 6}}, {}, "should be from 0 to 5"),
        ({"size": "large", "mount": "horse"}, {}, "a mount needs"),
        ({}, {"numbers": {"dice": [6]}}, "a list of 11 numbers"),
        ({}, {"numbers": {"checks": {"silense": "hard"}}}, 'the nearest known is "silence"'),
        ({}, {"weapons": {"dart": {"thrown": True}}}, 'needs a "range"'),
    ],
)
def test_a_fault_is_named(ada, keys, fault):
    with pytest.raises(FileError, match=re.escape(fault)):
        duel(ada, **keys)


def test_a_scenario_may_replace_our_numbers():
    numbers = {"dice": [20] * 11, "armour": {"mail": 6}, "pairs": {"heavy": "Accuracy"}}
    ada = {"stats": {"Accuracy": 3, "Vigor": 1}}
    bout = duel(ada, BUSY | {"armour": "mail"}, numbers=numbers).do("attack").do("ready")
    assert bout.asked.sides == 20
    assert (bout.roll(attack=5).totals(), bout.damage) == ((5 + 3 + 5 - 2, 5), [6 + 2 - 6])


def test_survivors_keep_their_wounds_gear_and_mounts():
    bout = Bout(entry("Ada", 2, 5, "Red", like="cavalier"), fighter("Cy", 2, 8, "Red"), fighter("Bo", 9, 5))
    bout.rule("damage", "Ada", amount=3).rule("damage", "Cy", amount=9)
    ada, cy = RULES.setup.survivors(bout.state, "Red", {})
    again = Bout(ada, cy, fighter("Bo", 9, 5))
    assert (again["Cy"].out, again["Cy"].stamina) == ("incapacitated", 0)
    assert again.stats("Ada") == (6, 6)
    assert RULES.display.card(again.state, "Ada") == RULES.display.card(bout.state, "Ada")
    assert again["Ada"].mount == bout["Ada"].mount


def test_a_stat_block_is_scaled_to_scores_out_of_ten():
    entries, tables, notes = read_creatures(json.dumps([REEVE, WYRM, GHOST]), RULES)
    bout = Bout(*({"side": one["name"], "at": [5 * x, 1]} | one for x, one in enumerate(entries)), **tables)
    reeve = bout["Marsh reeve"]
    assert bout.stats(reeve.name, "BU", "CO", "IN") == (5, 5, 4)
    assert (reeve.sheet.skills["dodge"], reeve.sheet.armour) == (4, 2)  # its mean armour over 1.5, rounded up
    assert "Call Eels" in " ".join(notes)
    check_battle(bout.battle.scenario, 1, thorough=0.05, most_answers=30)


@pytest.mark.parametrize("name", RULES.setup.stock)
def test_the_designer_leaves_a_stock_figure_as_it_is(name):
    tidy = RULES.setup.tidy_figure(RULES.setup.stock[name], {})
    cards = [RULES.display.card(Bout(entry("Ada", 2, 2, **keys)).state, "Ada") for keys in (tidy, {"like": name})]
    assert cards[0] == cards[1]


def test_the_reference_has_an_example_that_plays_and_names_every_key():
    text = REFERENCE.read_text(encoding="utf-8")
    [example] = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert check_battle(parse_scenario(example, REFERENCE), 1, thorough=0, level="quick").outcome.winner
    names = (*STATS, *WEAPON_SKILLS, *OTHER_SKILLS, *TRAITS.choices, *CONDITIONS, *Numbers._fields, *Options._fields)
    assert not [name for name in names if f"`{name}`" not in text]
