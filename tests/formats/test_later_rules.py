"""A save made today is not altered by a later change to the rules."""

import json
from pathlib import Path

import pytest

from game import Battle, FileError
from game.engine.rulings import Ruling
from game.files.saves import decode, encode
from game.rules.common import size
from game.rules.grid.model import profile
from tests.files.test_saves import attacked
from tests.formats.later_rules import change_the_rules
from tests.formats.sheets import sheets
from tests.table import entry, scenario

PATH = Path("battle.spearpoint")
STOCK = {"grid": "swordsman", "ranks": "swordsman", "modern": "soldier", "arc": "soldier"}


def pair(rules, **keys):
    return scenario(
        entry("Ada", 1, 1, like=STOCK[rules]), entry("Bo", 1, 2, like=STOCK[rules], hidden=True), rules=rules, **keys
    )


@pytest.mark.parametrize("rules", STOCK)
def test_figures_keep_their_numbers_though_a_new_battle_has_others(rules, monkeypatch):
    alone = entry("Ada", 1, 1, like=STOCK[rules])
    battle, before = Battle(pair(rules), 1), sheets(*started(scenario(alone, rules=rules)))
    saved, then = encode(battle), sheets(battle.rules, battle.state)
    change_the_rules(monkeypatch)
    monkeypatch.setitem(size._BASES, "upright", ((None, (1, 2)),))  # on which Ada would stand on top of Bo
    assert sheets(*started(scenario(alone, rules=rules))) != before
    later = decode(saved, PATH)
    assert sheets(later.rules, later.state) == then
    assert (later.state.options, later.state.hidden_info) == (battle.state.options, battle.state.hidden_info)


def started(scenario):
    return scenario.rules, scenario.start


@pytest.mark.parametrize(("rules", "stock"), [("grid", "goblin"), ("ranks", "archer"), ("arc", "archer")])
def test_a_figure_that_the_gm_added_keeps_its_numbers_and_its_weapons(rules, stock, monkeypatch):
    battle = Battle(pair(rules), 1)
    battle.rule(Ruling("add", choice=stock, option="Ada", at=(5, 5)))
    saved, then = encode(battle), sheets(battle.rules, battle.state)
    change_the_rules(monkeypatch)
    later = decode(saved, PATH)
    assert sheets(later.rules, later.state) == then
    for name in then[stock.capitalize()]["gear"]:
        key = "type" if rules == "arc" else "damage"
        assert getattr(later.state.weapons[name], key) == getattr(battle.state.weapons[name], key)


def test_the_numbers_that_an_arc_scenario_did_not_replace_are_saved_too(monkeypatch):
    saved = encode(Battle(pair("arc", numbers={"armour": {"plate": 5}, "stun": {"impact": 30}}), 1))
    change_the_rules(monkeypatch)
    numbers = decode(saved, PATH).state.numbers
    assert numbers.armour == {"none": 0, "padded": 1, "leather": 2, "mail": 3, "plate": 5}
    assert numbers.stun == {"impact": 30, "slash": 10, "pierce": 0}


def test_a_wound_that_later_rules_would_refuse_does_not_refuse_the_save(monkeypatch):
    # CON 11 and SIZ 13 give a chest of 7, which a loss of 13 leaves just short of a major wound.
    saved = encode(Battle(scenario(entry("Ada", 1, 1, wounds={"chest": 13}), entry("Bo", 5, 5)), 1))
    monkeypatch.setitem(profile._STURDINESS, "chest", -2)
    ada = decode(saved, PATH).state.figures["Ada"]
    assert (ada.hit_points[ada.profile.part_named("chest")], ada.out) == (-6, "")


def test_an_action_under_way_that_would_now_go_otherwise_is_taken_back_and_the_player_told():
    battle = attacked()
    save = json.loads(encode(battle))
    spent = next(event for event, _ in save["unfinished"] if event["event"] == "spent")
    spent["figure"] = "Grub" if spent["figure"] == "Ada" else "Ada"
    later = decode(json.dumps(save), PATH)
    assert later.is_rewound
    assert later.history == battle.record().history


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"at": [900, 0, 1, 1]}, "Ada is off the map"),
        ({"hit_points": [5]}, "the start of Ada: each hit location needs"),
        ({"actions": "many"}, "the start of Ada: Expected `int`"),
        ({"actions": 10**9}, "too large"),
    ],
)
def test_a_damaged_start_is_refused(change, cause):
    save = json.loads(encode(Battle(pair("grid"), 1)))
    save["start"]["figures"]["Ada"] |= change
    with pytest.raises(FileError, match=cause):
        decode(json.dumps(save), PATH)
