"""A figure keeps all that two rulesets can both express, and the GM is asked before the rest is put away."""

from itertools import permutations
from pathlib import Path

import pytest
from PIL import Image

from game.board.base import Base
from game.rules import RULESETS
from game.scenario.reader import load_scenario, read_scenario
from game.scenario.rulesets import load_ruleset
from game.ui.editor.drafts import clips
from game.ui.editor.drafts.contents import blank_scenario, parse_contents, with_keys
from game.ui.editor.drafts.figures import is_valid_figure, preview_miniatures, with_entry_replaced
from game.ui.editor.drafts.ruleset_change import change_ruleset
from tests.editor.gm import Gm
from tests.export.kit import field

REEVE = field(
    8,
    6,
    """
[weapons.rake]
damage = "1D4+1"
hands = 2
art = "trident"

[[figures]]
name = "Maud"
side = "Red"
at = [1, 1]
about = "Keeps the tithe barn."
picture = "maud.png"
stats = { STR = 16, CON = 14, SIZ = 14, INT = 9, POW = 12, DEX = 17, CHA = 8 }
skills = { combat = 71, evade = 52, ride = 63, ranged = 44, rake = 38, brawn = 66 }
weapons = ["rapier", "buckler"]
spare = ["rake", "long bow"]
armour = { head = "plate", chest = 3 }
spells = ["heal", "skybolt"]
wounds = { "left arm" = 2 }
fatigue = "tired"
unaware = true
mount = { like = "horse", name = "Cinder", turned = true }
""",
)
# As the first release left a figure after a change from grid to ranks.
SHELVED = field(
    8,
    6,
    """
[[figures]]
name = "Hob"
side = "Red"
at = [1, 1]
like = "swordsman"
shelved = { grid = { like = "goblin", weapons = ["rake"] } }

[shelved.grid]
options = { squeeze = true }
weapons = { rake = { damage = "1D4" } }
""",
    'rules = "ranks"',
)


@pytest.fixture
def path():
    Image.new("RGB", (8, 8), "red").save("maud.png")
    (path := Path("reeve.toml")).write_text(REEVE)
    return path


def alone(rules, **keys):
    return {**blank_scenario(), "rules": rules, "figures": [{"name": "It", "side": "Red", "at": [1, 1], **keys}]}


def read(contents):
    return read_scenario(contents, Path("any.toml")).start


def test_a_figure_of_the_gms_own_keeps_what_the_ranks_rules_can_express(path):
    gm = Gm(path)
    gm.key("7")
    gm.press("Ranks")
    assert all(loss in gm.words for loss in ("brawn", "skybolt", "fatigue"))
    gm.key("Esc")
    assert not gm.context.draft.is_unsaved
    gm.press("Ranks")
    gm.keys("Enter Ctrl+S")
    start = load_scenario(path).start
    maud = start.figures["Maud"]
    profile, chest, head, arm = maud.profile, *map(maud.profile.part_named, ("chest", "head", "left arm"))
    assert tuple(profile.stats) == (16, 14, 14, 9, 12, 17, 8)
    assert [profile.skills[name] for name in ("combat", "dodge", "ride", "long bow", "rake")] == [71, 52, 63, 44, 38]
    assert profile.skills.get("parry", 71) == profile.skills.get("rapier", 71) == 71
    assert [item.name for item in maud.gear] == ["rapier", "buckler", "rake", "long bow", "fist", "kick"]
    assert (str(start.weapons["rake"].damage), start.weapons["rake"].hands) == ("1D4+1", 2)
    assert (profile.layers[head], profile.layers[chest], profile.layers[arm]) == (("plate",), (3,), ())
    assert profile.hit_points[arm] - maud.hit_points[arm] == 2
    assert (list(profile.spells), list(maud.conditions)) == (["heal"], ["unaware"])
    assert (maud.mount, maud.base) == ("Cinder", Base(1, 1, 1, 2))
    assert profile.picture == Path("maud.png").read_bytes()
    assert gm.context.contents["figures"][0]["about"] == "Keeps the tithe barn."


def test_numbers_are_scaled_for_arc(path):
    maud = read(change_ruleset(parse_contents(REEVE), "arc").contents).figures["Maud"]
    # Characteristics over 2.2: (16 + 14 + 14) / 3, 17, 9 and (12 + 8) / 2. Percentages over 10.
    assert [maud.sheet.stats[name] for name in ("BU", "CO", "IN", "EM")] == [7, 8, 4, 5]
    assert [maud.sheet.skills[name] for name in ("axe", "dodge", "ride", "bow")] == [7, 5, 6, 4]
    assert (maud.held, maud.spare, maud.mount) == (("rapier", "small shield"), ("rake", "long bow"), "Cinder")


def test_a_score_out_of_ten_does_not_become_a_percentage_as_it_stands():
    figure = read(change_ruleset(alone("arc", skills={"combat": 4}), "grid").contents).figures["It"]
    assert figure.profile.skills["combat"] == 40


def test_a_gun_goes_to_the_ranks_rules_as_it_is():
    soldier = alone("modern", like="soldier")
    before, after = read(soldier), read(change_ruleset(soldier, "ranks").contents)
    assert [item.name for item in after.figures["It"].gear] == [item.name for item in before.figures["It"].gear]
    assert after.weapons["assault rifle"].damage == before.weapons["assault rifle"].damage


@pytest.mark.parametrize(
    ("like", "rules", "nearest"),
    [("mage", "ranks", "shaman"), ("warhorse", "ranks", "horse"), ("wolf", "modern", "guard dog")],
)
def test_the_nearest_stock_figure_supplies_the_rest(like, rules, nearest):
    assert change_ruleset(alone("grid", like=like), rules).contents["figures"][0]["like"] == nearest


@pytest.mark.parametrize(("old", "new"), list(permutations(RULESETS, 2)))
def test_every_stock_figure_can_be_played_on_its_own_base_and_comes_back_unchanged(old, new):
    for like in load_ruleset(old).setup.stock:
        before = alone(old, like=like)
        after = change_ruleset(before, new).contents
        assert is_valid_figure(after, after["figures"][0]), like
        was, now = ([one.base for one in preview_miniatures(it, it["figures"][0])] for it in (before, after))
        assert now == was, like
        assert change_ruleset(after, old).contents == before, like


def test_passing_through_arc_costs_nothing(path):
    direct = change_ruleset(parse_contents(REEVE), "ranks").contents
    assert change_ruleset(change_ruleset(parse_contents(REEVE), "arc").contents, "ranks").contents == direct


def test_a_figure_that_was_changed_under_other_rules_can_return_as_it_was_or_as_it_is(path):
    ranks = change_ruleset(parse_contents(REEVE), "ranks").contents
    ranks = with_entry_replaced(ranks, 0, with_keys(ranks["figures"][0], stats={"STR": 18}))
    as_it_was, as_it_is = change_ruleset(ranks, "grid"), change_ruleset(ranks, "grid", afresh=True)
    assert (as_it_was.returning, read(as_it_was.contents).figures["Maud"].profile.stats.STR) == (["Maud"], 16)
    assert read(as_it_is.contents).figures["Maud"].profile.stats.STR == 18
    assert read(change_ruleset(as_it_was.contents, "ranks").contents).figures["Maud"].profile.stats.STR == 18


def test_keys_that_the_first_release_shelved_come_back():
    (path := Path("hob.toml")).write_text(SHELVED)
    gm = Gm(path)
    gm.key("7")
    gm.press("Grid")
    gm.keys("Enter Ctrl+S")
    start = load_scenario(path).start
    hob = start.figures["Hob"]
    assert (hob.profile.species, [item.name for item in hob.items], start.options.squeeze) == ("goblin", ["rake"], True)


def test_rats_that_shared_a_square_move_apart():
    start = read(change_ruleset(alone("grid", like="giant rat", at=[[1, 1]] * 3), "ranks").contents)
    assert len({rat.base for rat in start.figures.values()}) == 3


def test_a_figure_pasted_from_other_rules_is_converted_once_the_gm_agrees(path):
    (other := Path("yard.toml")).write_text(field(8, 6, top='rules = "modern"'))
    gm = Gm(path)
    gm.keys("Ctrl+A Ctrl+C")
    gm.drop(other)
    gm.key("Ctrl+V")
    gm.click((4, 3))
    assert "skybolt" in gm.words
    assert not gm.context.draft.is_unsaved
    gm.key("Enter")
    assert read(gm.context.contents).figures["Maud"].profile.stats.DEX == 17
    home = read(change_ruleset(gm.context.contents, "grid").contents)
    assert (home.figures["Maud"].profile.skills["brawn"], str(home.weapons["rake"].damage)) == (66, "1D4+1")


@pytest.mark.parametrize("own", [{}, {"weapons": {"dagger": {"damage": "1D2"}}}])
def test_a_pasted_weapon_neither_takes_nor_changes_its_namesakes_numbers(own):
    source = {**alone("grid", weapons=["dagger"]), "weapons": {"dagger": {"damage": "3D6"}}}
    target = {**alone("grid", weapons=["dagger"]), **own}
    start = read(clips.paste_clip(target, clips.copy_area(source, Base(1, 1)), 5, 5))
    damage = {name: start.weapons[figure.items[0].name].damage for name, figure in start.figures.items()}
    assert (damage["It"], str(damage["It 2"])) == (read(target).weapons["dagger"].damage, "3D6")
