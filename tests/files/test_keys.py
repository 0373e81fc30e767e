"""What each key of a scenario means."""

import pytest

from game.board.base import Base
from game.board.map import Door, Lamp, Wall
from game.disk.errors import FileError
from game.engine.dice import Dice
from game.engine.terms import Objectives
from game.files.saves import check_playable
from game.scenario.reader import load_scenario, shipped_scenarios
from tests.files.samples import EVERY_KEY, FORD, parsed
from tests.table import figure, scenario


@pytest.fixture(scope="module")
def everything():
    return parsed(EVERY_KEY)


def has(thing, **expected):
    assert {key: getattr(thing, key) for key in expected} == expected


def names(items):
    return [item and item.name for item in items]


def test_the_terms(everything):
    has(everything, title="Everything", briefing="Hold the gate.")
    has(everything.start.terms, round_limit=12, fog=True)
    assert everything.start.terms.sides == {
        "Red": Objectives(Base(0, 2, 3, 4), Base(7, 0, 1, 2), 1, Base(5, 2, 2, 2), 3, "Beast", True, 50),
        "Blue": Objectives(),
    }
    options = everything.start.options
    has(options, squeeze=True, mount_actions=True, areas="squares", stray_blows=False, reroll_initiative=True)
    has(options, wind="strong", indoors=True)


def test_the_map(everything):
    ground = everything.start.board.map
    has(ground, width=8, height=6, ground="sand", light="dim", lamps=(Lamp((1, 2), 10),))
    has(ground, doors=(Door(Wall(4, 3, 4, 4), "locked", "iron"),), windows=(Wall(4, 5, 4, 6),))
    assert ground.walls == (Wall(4, 2, 4, 3), Wall(4, 4, 4, 5)), "the door and the window cut their own gaps"
    assert ground.heights[0] == "00000012"
    assert everything.start.door_strength["iron"] == (9, 40)


def test_a_rider(everything):
    ada, horse = everything.start.figures["Ada"], everything.start.figures["Dobbin"]
    has(ada, side="Red", mount="Dobbin", base=Base(0, 2, 2, 1), worn=(3, 3, 1, 1, 1, 1, 4))
    has(horse, side="Red", rider="Ada", base=Base(0, 2, 2, 1), is_steed=True)
    assert ada.profile.armour_enc == (4, 4, 1, 1, 1, 1, 2)
    assert names(ada.hands) == ["maul", None]
    assert [(item.name, item.shots) for item in ada.spare] == [("short bow", 7)]
    assert names(ada.profile.spells) == ["zap"]


def test_a_beast(everything):
    beast = everything.start.figures["Beast"]
    has(beast, base=Base(6, 3, 1, 2), hide=(0, 0, 3), hidden=True, arrives=2, on_board=False, hit_points=(8, 9, 8))
    has(beast.profile, stats=(20, 12, 28, 3, 4, 5, 6), species="slug", species_siz=30, shape="long", body="slug")
    has(beast.profile, reach=2, mov=3, fly=5, traits={"swimmer"}, art="crocodile")
    assert {"prone", "unaware", "surprised"} <= set(beast.conditions)
    assert [beast.profile.skills[name] for name in ("combat", "ride", "sting", "evade")] == [45, 9, 70, 10]
    assert names(beast.profile.natural) == ["sting"]


def test_weapons_of_its_own(everything):
    weapons = everything.start.weapons
    maul = weapons["maul"]
    has(maul, damage=Dice(2, 4, 1), size=2, reach=3, manoeuvres={"sunder"}, strength=13, dexterity=7, enc=3, armour=5)
    has(maul, hit_points=9, hands=1, art="hammer", parries_as=1, can_be_set=True, is_flexible=True, guard=1, barbs=2)
    has(maul, adds_modifier=False, suits_riders=False, can_be_parried=False)
    has(maul.in_two_hands, damage=Dice(2, 6), hands=2, strength=13)
    has(maul.when_thrown, damage=Dice(1, 6), range=6)
    has(weapons["pavise"], damage=Dice(plus=1), shield="arm", range=30, load=2)
    has(weapons["sting"], limb="tail")


def test_a_spell_of_its_own(everything):
    zap = everything.start.spells["zap"]
    has(zap, about="Sparks.", magnitude=2, grows=True, reach="touch", is_hostile=False, resist="evade", outdoors=True)
    has(zap, shape="cone", area=4, length=8, damage=Dice(1, 4), strikes="all", armour="none", heals=1, rests=2)
    has(zap, counters=True, mood="fanatical", bonus={"attack": 5}, weapons="edged", light="dark", rounds=3)


def test_the_defaults():
    bare = scenario({"name": "Ada", "side": "Red", "at": [1, 2]})
    ada = bare.start.figures["Ada"]
    assert (bare.title, bare.rules.name, bare.start.terms.round_limit) == ("trial", "grid", 50)
    has(ada, base=Base(1, 2), hands=(None, None), worn=(0,) * 7)
    has(ada.profile, shape="upright", mov=8)
    assert names(ada.profile.natural) == ["unarmed"]


def test_armour_by_location_or_for_all():
    assert parsed(FORD).start.figures["Ada"].worn == (0, 0, 0, 5, 0, 0, 2)
    for armour in (5, "5", "chain"):
        ada = scenario(figure("Ada", 0, 0, armour=armour)).start.figures["Ada"]
        assert (ada.worn, ada.profile.armour_enc) == ((5,) * 7, (3,) * 7)


def test_a_figures_own_keys_override_its_stock_figure():
    changes = {"stats": {"str": 18}, "skills": {"Combat": 90}, "weapons": ["club"], "armor": 0}
    figures = scenario(figure("Usual", 0, 0, like="goblin"), figure("Chief", 5, 5, like="Goblin", **changes))
    usual, chief = figures.start.figures.values()
    assert chief.profile.stats == usual.profile.stats._replace(STR=18)
    assert (chief.profile.skills["combat"], chief.profile.skills["evade"]) == (90, usual.profile.skills["evade"])
    assert (names(chief.hands), chief.worn) == (["club", None], (0,) * 7)
    assert scenario(figure("Later", 0, 0, like="goblin")).start.figures["Later"].profile.stats == usual.profile.stats


def test_every_stock_figure_can_be_fielded():
    for like in scenario().rules.setup.stock:
        assert "One" in scenario(figure("One", 0, 0, like=like)).start.figures


def test_numbered_figures_take_the_squares_given():
    figures = scenario(figure("Orc", 0, 0, at=[[1, 1], [7, 3]])).start.figures
    assert {name: one.base.corner for name, one in figures.items()} == {"Orc 1": (1, 1), "Orc 2": (7, 3)}


def test_numbered_figures_spread_round_one_square_and_leave_others_theirs():
    figures = scenario(figure("Orc", 5, 5, count=8, spare=["dagger"]), figure("Ada", 5, 4)).start.figures
    assert list(figures) == [*(f"Orc {number}" for number in range(1, 9)), "Ada"]
    assert figures["Ada"].base == Base(5, 4)
    assert {one.base.corner for one in figures.values()} == set(Base(4, 4, 3, 3).squares())
    assert len({item.number for one in figures.values() for item in (*one.items, *one.spare)}) == 17


def test_tiny_figures_stand_four_to_a_square():
    rats = scenario(figure("Rat", 0, 0, count=8, stats={"SIZ": 2}), rows=[".."]).start.figures
    assert [rat.base.x for rat in rats.values()] == [0] * 4 + [1] * 4


def test_each_numbered_rider_has_a_mount_of_its_own():
    figures = scenario(figure("Ada", 4, 4, count=2, mount="horse")).start.figures
    assert list(figures) == ["Ada 1", "Ada 1's horse", "Ada 2", "Ada 2's horse"]
    assert figures["Ada 2"].base == figures["Ada 2's horse"].base
    assert figures["Ada 1"].base.distance(figures["Ada 2"].base) == 1


def test_a_stock_rider_can_go_on_foot():
    assert list(scenario(figure("Ada", 0, 0, like="lancer", mount=False)).start.figures) == ["Ada"]


@pytest.mark.parametrize("figures", [[], [figure("Ada", 0, 0, "Red"), figure("Bren", 1, 0, "RED")]])
def test_one_side_or_none_can_be_read_but_not_played(figures):
    with pytest.raises(FileError, match="two sides"):
        check_playable(scenario(*figures), "trial")


def test_shipped_scenarios_are_found_by_name():
    assert "the-ford" in shipped_scenarios()
    assert load_scenario("The Ford").title == "The ford"
    with pytest.raises(FileError, match='nearest known is "the-ford"'):
        load_scenario("the-frod")
