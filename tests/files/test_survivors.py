"""The file that a side's survivors are kept in."""

import io
import tomllib
from base64 import b64encode
from pathlib import Path

import pytest
from PIL import Image

from game.bot.players import QuickPlayer
from game.engine.battle import Battle
from game.engine.rulings import Ruling
from game.engine.state import Outcome
from game.files.skirmish import available_figures
from game.files.survivors import save_survivors, survivors_of
from game.rules import RULESETS
from game.scenario.reader import read_scenario
from tests.table import FIELD, Fight, entry, figure, scenario
from tests.ui.finished import played

HOUSE_RULES = """
rules = "arc"
map = { rows = ["...."] }
numbers = { earshot = 12, checks = { silence = "average" } }
weapons = { "Gran's \\"sickle\\"" = { skill = "dagger", level = 2 } }
figures = [
    { name = "Åda", side = "Red", at = [0, 0], weapons = ["Gran's \\"sickle\\""] },
    { name = "Bo", side = "Blue", at = [3, 0] },
]
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))


def test_survivors_take_the_scenarios_weapons_and_leave_its_house_rules():
    kept = tomllib.loads(save_survivors(played(HOUSE_RULES, answers=0), "Red").read_text(encoding="utf-8"))
    assert list(kept) == ["rules", "figures", "weapons"]
    assert kept["weapons"] == {'Gran\'s "sickle"': {"skill": "dagger", "level": 2}}
    assert [one.name for one in available_figures("arc") if one.is_survivor] == ["Åda"]


def after(battle, side):
    """The side's figures as the next scenario has them."""
    kept = tomllib.loads(save_survivors(battle, side).read_text(encoding="utf-8"))
    return read_scenario(kept | {"map": {"rows": FIELD}}, Path("next")).start


def ended(battle, winner):
    battle.state.outcome = Outcome(winner, "The test says so.")
    return battle


def names(items):
    return [item and item.name for item in items]


@pytest.mark.parametrize(("winner", "hands"), [("Ada", ["war sword", "heater"]), ("Grub", [None, "heater"])])
def test_only_the_winners_pick_up_what_they_dropped(winner, hands):
    ada = figure("Ada", 1, 1, weapons=["war sword", "heater"], weapon_damage={"war sword": 2})
    fight = Fight(ada, figure("Grub", 9, 9)).do("drop", using="war sword")
    ada = after(ended(fight.battle, winner), "Ada").figures["Ada"]
    assert names(ada.hands) == hands
    assert not ada.hands[0] or ada.hands[0].hit_points == fight.state.weapons["war sword"].hit_points - 2


def test_the_winners_take_nothing_that_was_not_theirs():
    fight = Fight(figure("Ada", 1, 1), figure("Grub", 9, 9, weapons=["dagger"])).do("drop", using="war sword")
    grub = after(ended(fight.battle, "Grub"), "Grub").figures["Grub"]
    assert names((*grub.items, *grub.spare)) == ["dagger"]


@pytest.mark.parametrize("rules", ["grid", "ranks", "arc"])
def test_the_winners_have_all_their_javelins_again_whether_they_hit_or_missed(rules):
    def javelins(one):
        if rules == "ranks":
            return sum(item.shots for item in one.gear if item.weapon == "javelin")
        return (
            [*one.held, *one.spare].count("javelin")
            if rules == "arc"
            else names((*one.items, *one.spare)).count("javelin")
        )

    skill = {"combat": 5 if rules == "arc" else 90}
    ada = entry("Ada", 1, 1, weapons=["javelin"], skills=skill, spare=[] if rules == "ranks" else ["javelin"])
    thrown = stuck = 0
    for seed in range(12):
        battle = Battle(scenario(ada, entry("Grub", 7, 1), rules=rules), seed)
        at_first, player = javelins(battle.state.figures["Ada"]), QuickPlayer(battle.rules)
        while (question := battle.question) and (battle.state.round < 3 or battle.record().answers):
            battle.answer(player.decide(battle.view(question.side), question))
        if battle.outcome and battle.outcome.winner != "Ada":
            continue
        thrown += at_first - javelins(battle.state.figures["Ada"])
        stuck += len(getattr(battle.state.figures["Grub"], "stuck", ()))
        if not any("breaks" in line.text or "is lost" in line.text for line in lines(battle)):
            assert javelins(after(battle if battle.outcome else ended(battle, "Ada"), "Ada").figures["Ada"]) == at_first
    assert thrown and (stuck or rules == "arc")


def lines(battle):
    return filter(None, (battle.rules.display.line(record.event) for record in battle.history))


@pytest.mark.parametrize("rules", RULESETS)
def test_a_mount_outlives_its_rider_and_keeps_its_note(rules):
    big = {"size": "large"} if rules == "arc" else {"stats": {"SIZ": 30}}
    rider = entry("Ada", 1, 1, "Red", mount=big | {"name": "Cinder", "about": "Bites."})
    late = entry("Cy", 6, 6, "Red", arrives=9, about='Says "soon".\nNever is.')
    battle = Battle(scenario(rider, late, entry("Grub", 15, 9), rules=rules), 1)
    battle.rule(Ruling("fate", figure="Ada", choice="dead"))
    assert survivors_of(battle)["Red"].left_out == {"Ada": "dead"}
    figures = after(battle, "Red").figures
    assert [(name, one.is_steed, one.out) for name, one in figures.items()] == [("Cinder", True, ""), ("Cy", False, "")]
    assert [one.entry["about"] for one in available_figures(rules) if one.is_survivor] == ["Bites.", late["about"]]


def test_pictures_stated_numbers_and_each_weapons_own_state_are_kept():
    Image.new("RGB", (8, 8), "teal").save(file := io.BytesIO(), "PNG")
    keys = {
        "picture": {"data": b64encode(file.getvalue()).decode()},
        "actions": 4, "strike_rank": 17, "damage_modifier": "+1D6", "max_magic_points": 20, "magic_points": 3,
        "weapons": ["dagger"], "swap_hands": True, "spare": ["dagger", "short bow", "sling"],
        "weapon_damage": {"dagger": [0, 3]}, "ammunition": 7, "ammunition_left": {"sling": 19},
        "armour": {"chest": "bark"}, "body": "humanoid",
    }  # fmt: skip
    body = [["trunk", "chest", 12], ["chest", "chest", 14], ["right arm", "arm", 17], ["left arm", "arm", 20]]
    own = {"materials": {"bark": {"ap": 2, "enc": 5}}, "bodies": {"humanoid": body}}
    battle = Battle(scenario(entry("Ada", 1, 1, **keys), entry("Grub", 9, 9), **own), 1)
    was, ada = battle.state.figures["Ada"], after(battle, "Ada").figures["Ada"]
    assert (ada.profile.picture, ada.profile.stated, ada.magic_points) == (file.getvalue(), was.profile.stated, 3)
    assert (names(ada.hands), ada.hands[1].hit_points - ada.spare[0].hit_points) == ([None, "dagger"], 3)
    assert [item.shots for item in ada.spare] == [0, 7, 19]
    assert (ada.worn, ada.profile.armour_enc) == ((0, 2, 0, 0), (0, 5, 0, 0))


@pytest.mark.parametrize(("winner", "is_bound"), [("Red", False), ("Grub", True)])
def test_the_bound_are_kept_and_the_winners_untie_theirs(winner, is_bound):
    figures = entry("Ada", 1, 1, "Red"), entry("Bo", 3, 1, "Red", bound=True), entry("Grub", 9, 9)
    battle = ended(Battle(scenario(*figures, rules="arc"), 1), winner)
    assert ("bound" in after(battle, "Red").figures["Bo"].conditions) == is_bound
