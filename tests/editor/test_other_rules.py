"""Each ruleset but the default one, through every screen and command that must serve them all."""

import json
import tomllib
from pathlib import Path

import pytest
from pypdf import PdfReader

from game.engine.display import COMPASS
from game.rules import RULESETS
from game.scenario.reader import load_scenario, parse_scenario
from game.scenario.rulesets import load_ruleset
from game.ui.editor.drafts.clips import mirror_clip, rotate_clip
from game.ui.editor.drafts.figures import preview_miniatures
from tests.designer.bestiary import REEVE
from tests.editor.gm import Gm
from tests.export.kit import export, field
from tests.test_commands import run  # noqa: F401
from tests.ui.player import Player

pytestmark = pytest.mark.parametrize("rules", [name for name in RULESETS if name != "grid"])

HOB = field(
    8,
    6,
    """
[options]
squeeze = true

[weapons.rake]
damage = "1D4"

[[figures]]
name = "Hob"
side = "Red"
at = [1, 1]
like = "goblin"
weapons = ["rake"]
hidden = true
""",
)


def duel(rules, more=""):
    like = next(iter(load_ruleset(rules).setup.stock))
    entry = '[[figures]]\nname = "{}"\nside = "{}"\nat = [{}, 1]\nlike = "{}"\n'
    figures = entry.format("Ada", "Red", 1, like) + more + entry.format("Grub", "Blue", 2, like)
    return field(6, 4, figures, f'rules = "{rules}"')


def test_a_change_of_rules_loses_nothing_even_through_a_save(rules):
    (path := Path("hob.toml")).write_text(HOB)
    gm = Gm(path)
    gm.key("7")
    gm.press(rules.capitalize())
    assert "These options do not apply: squeeze." in gm.words
    gm.keys("Enter Ctrl+S")
    scenario = load_scenario(path)
    hob = scenario.start.figures["Hob"]
    assert (scenario.rules.name, hob.side, hob.base.corner, hob.hidden) == (rules, "Red", (1, 1), True)

    gm = Gm(path)
    gm.key("7")
    gm.press("Grid")
    gm.key("Ctrl+S")
    assert load_scenario(path).rules.name == "grid"
    back, was = tomllib.loads(path.read_text()), tomllib.loads(HOB)
    assert [back[key] for key in ("options", "weapons", "figures")] == [
        was[key] for key in ("options", "weapons", "figures")
    ]


def test_facing_is_set_in_the_editor_and_turns_with_the_map(rules):
    (path := Path("duel.toml")).write_text(duel(rules))
    gm = Gm(path)
    gm.key("5")
    gm.click((1, 1))
    if preview_miniatures(gm.context.contents, gm.context.contents["figures"][0])[-1].facing is None:
        assert not gm.spots("Face north-east")
        return
    gm.press("Face north-east")
    scenario = parse_scenario(gm.context.draft.text, path)
    assert COMPASS[scenario.rules.display.miniatures(scenario.start)[0].facing] == "north-east"
    assert rotate_clip(gm.context.contents)["figures"][0]["facing"] == "south-east"
    assert mirror_clip(gm.context.contents)["figures"][0]["facing"] == "north-west"


def test_the_menu_leads_to_its_book_and_to_a_skirmish_with_a_designed_figure(rules):
    player = Player()
    player.press(rules.capitalize())
    assert "The ford" not in player.words
    player.key("B")
    assert f"the {rules} rules" in player.words
    player.keys("Esc Q Space Tab D Enter")
    player.keys(" ".join("R" * len(RULESETS)))  # through all the rulesets, and back to the same bands
    player.key("Enter")
    assert player.battle.rules.name == rules
    assert player.battle.state.figures["New figure"].side == "Blue"


def test_the_roster_prints_each_gauge_and_location(rules):
    scenario = parse_scenario(duel(rules), Path("duel.toml"))
    card = scenario.rules.display.card(scenario.start, "Ada")
    text = PdfReader(export(duel(rules), Path("duel.pdf"), parts=("roster",))).pages[0].extract_text()
    assert card.gauges and all(gauge.label in text for gauge in card.gauges)
    assert ("Location" in text) == bool(card.parts)


def test_the_commands_take_its_own_keys_and_defences(rules, run):  # noqa: F811
    keys = run("measure", "ford.toml", "Ada", "--json", text=duel(rules)).json
    table = run("measure", "ford.toml", "Ada", text=duel(rules)).out.lower()
    assert all(key.replace("_", " ") in table for key in keys)
    hit = run("odds", "ford.toml", "Ada", "Grub", "--defence", "Dodge", "--json", text=duel(rules)).json["hit"]
    assert run("odds", "ford.toml", "Ada", "Grub", "--defence", "dodge", text=duel(rules)).shows(f"Hit {hit:.1%}")
    assert "defence" in run("odds", "ford.toml", "Ada", "Grub", "--defence", "conditional", text=duel(rules)).refusal


def test_creatures_are_imported_for_it(rules, run):  # noqa: F811
    Path("reeve.json").write_text(json.dumps([REEVE]))
    assert run("import", "reeve.json", "-o", "reeve.toml", "--rules", rules).status == 0
    scenario = load_scenario("reeve.toml")
    assert (scenario.rules.name, list(scenario.start.figures)) == (rules, ["Marsh reeve"])
