"""Reading a scenario's figures under the strike-rank rules."""

from pathlib import Path

import pytest

from game.disk.bundled import ASSETS
from game.disk.errors import FileError
from game.engine.display import COMPASS
from game.rules.ranks.display.slow_blow import slow_blow
from game.rules.ranks.setup.figure_reader import referenced_items
from game.scenario.reader import parse_scenario, read_scenario
from game.scenario.rulesets import load_ruleset
from tests.table import entry, scenario


def start(*figures, rules="ranks", **keys):
    return scenario(*figures, rules=rules, **keys).start


def ada(rules="ranks", **keys):
    return start(entry("Ada", 2, 2, **keys), rules=rules).figures["Ada"]


def places(figure):
    return {item.name: item.place for item in figure.gear if item.place != "natural"}


@pytest.mark.parametrize("rules", ["ranks", "modern"])
def test_every_stock_figure_has_its_art_and_lands_its_blow_within_the_round(rules):
    stock = load_ruleset(rules).setup.stock
    figures = [entry(name, 3 * number, 0, like=name) for number, name in enumerate(stock)]
    state = start(*figures, rules=rules, rows=["." * 100] * 3)
    assert [warning for one in state.figures.values() if (warning := slow_blow(state, one))] == []
    pictures = [f"figures/{one.profile.art}" for one in state.figures.values()]
    pictures += [f"items/{one.art}" for one in state.weapons.values() if one.kind != "natural"]
    assert [name for name in pictures if not (ASSETS / "art" / f"{name}.svg").exists()] == []


@pytest.mark.parametrize(
    ("weapons", "expected"),
    [
        (["heater shield", "broadsword"], {"heater": "left", "broadsword": "right"}),
        (["sai", "sai", "sai"], {"sai": "right", "second sai": "left", "third sai": "spare"}),
        (["bastard sword"], {"bastard sword": "both"}),
        (["bastard sword", "kite"], {"bastard sword": "right", "kite": "left"}),
        (["halberd", "buckler"], {"halberd": "both", "buckler": "spare"}),
    ],
)
def test_weapons_go_into_the_hands_that_there_are(weapons, expected):
    assert places(ada(weapons=weapons)) == expected


def test_large_spares_are_slung():
    figure = ada(spare=["dagger", "greatsword"], slung="broadsword")
    assert places(figure) == {"dagger": "spare", "greatsword": "slung", "broadsword": "slung"}


def test_whoever_has_arms_can_punch_and_kick():
    assert [item.name for item in ada().gear] == ["fist", "kick"]
    assert [item.name for item in ada(like="wolf").gear] == ["bite"]


def test_barbs_add_weight_and_serrations_weaken():
    state = start(entry("Ada", 2, 2, weapons=["Barbed short spear", "serrated broadsword"]))
    spear, sword = state.figures["Ada"].held
    assert (state.weapon(spear).name, state.weapon(spear).enc) == ("short spear", 2.5)
    assert (sword.name, sword.armour, "serrated" in state.weapon(sword).traits) == ("serrated broadsword", 8, True)


def test_ammunition():
    gear = ada("modern", like="soldier", ammunition={"assault rifle": 45}).gear
    assert [(one.loaded, one.shots, one.is_ready) for one in gear[:2]] == [(30, 45, True), (0, 2, False)]
    pistol = ada("modern", weapons="light pistol", loaded=3, unready="light pistol").gear[0]
    assert (pistol.loaded, pistol.is_ready) == (3, False)


@pytest.mark.parametrize(
    ("rules", "weapon", "bands"),
    [
        ("ranks", "long bow", [(90, 1), (275, 2)]),
        ("ranks", "sling", [(100, 1)]),
        ("modern", "self bow", [(80, 1), (120, 2), (160, 4)]),
        ("modern", "medium pistol", [(20, 1), (40, 2), (80, 5)]),
    ],
)
def test_ranges(rules, weapon, bands):
    assert [band[:2] for band in start(rules=rules).weapons[weapon].bands] == bands


def test_a_shotgun_weakens_with_range():
    gun = start(rules="modern").weapons["double shotgun"]
    assert {band.metres: str(band.damage or gun.damage) for band in gun.bands} == {10: "4D6", 20: "2D6", 50: "1D6"}


def test_a_figure_faces_the_nearest_enemy_that_it_could_know_of():
    state = start(
        entry("Ada", 5, 5, like="lancer"),
        entry("Near", 9, 1, "Foes"),
        entry("Far", 5, 11, "Foes", facing="West"),
        entry("Lurker", 3, 5, "Foes", hidden=True),
    )
    facings = [COMPASS[state.figures[name].facing] for name in ("Ada", "Ada's horse", "Far")]
    assert facings == ["north-east", "north-east", "west"]


@pytest.mark.parametrize(
    "keys",
    [
        {"spells": ["Heal 3", "befuddle"]},
        {"spells": {"heal": 3, "befuddle": 2}},
        {"spells": ["heal", "befuddle"], "spell_points": {"heal": 3}},
    ],
)
def test_spells_and_their_points(keys):
    assert ada(**keys).profile.spells == {"heal": 3, "befuddle": 2}


def test_a_vehicle_is_a_steed_even_when_parked():
    car = ada("modern", like="car")
    assert (car.is_steed, car.gear, car.base[2:]) == (True, (), (2, 1))


def test_a_lost_right_arm_leaves_the_sword_in_the_left():
    figure = ada(weapons=["broadsword", "heater"], severed="right arm")
    assert places(figure) == {"broadsword": "left", "heater": "slung"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"armour": ["cuirbouilli", "plate"]}, '"cuirbouilli" is hard'),
        ({"armour": ["chain", "brigandine"]}, "outer layer needs more"),
        ({"armour": ["soft leather", "stiff leather", "plate"]}, "two layers at most"),
        ({"weapons": ["barbed club"]}, 'unknown weapon "barbed club"'),
        ({"like": "wolf", "weapons": ["dagger"]}, "no arms"),
        ({"spare": ["bite"]}, "natural weapon"),
        ({"spells": ["befuddle 3"]}, "always takes 2"),
        ({"skills": {"juggle": 50}}, 'unknown skill "juggle"'),
        ({"facing": "up"}, 'unknown facing "up"'),
        ({"wounds": {"head": 4}, "out": False}, "its wounds leave it unconscious"),
        ({"wounds": {"left arm": 7}}, "left arm can have lost 6 at most"),
        ({"total_wounds": 10, "dying": 3}, "it has 2 left"),
        ({"weapons": ["javelin"], "ammunition": 0}, "from 1 to"),
        ({"like": "giant", "mount": "horse"}, "greater SIZ"),
    ],
)
def test_a_fault_is_named(keys, message):
    with pytest.raises(FileError) as refusal:
        ada(**keys)
    assert len(refusal.value.faults) == 1
    assert message in refusal.value.faults[0]


def test_a_scenario_carries_the_rows_that_it_uses():
    glaive = {"damage": "2D6", "aspects": ["cut"], "ap": 9}
    figure = entry("Ada", 2, 2, weapons=["serrated glaive", "barbed dagger"], armour=7, spells=["heal 2"])
    document = scenario(figure, rules="ranks", weapons={"glaive": glaive}).document
    assert [set(document[key]) for key in ("weapons", "spells", "materials", "bodies")] == [
        {"glaive", "dagger", "fist", "kick"},
        {"heal"},
        {"chain"},
        {"humanoid"},
    ]
    assert read_scenario(document, Path("save")).start.figures["Ada"].gear[0].armour == 7
    assert {"glaive", "dagger"} <= referenced_items(figure)["weapons"]
    assert "heal" in referenced_items(figure)["spells"]


def test_the_manuals_example_can_be_played():
    page = (Path(__file__).parents[2] / "docs" / "ranks-scenarios.md").read_text(encoding="utf-8")
    example, body = (block.partition("```")[0] for block in page.split("```toml")[1:])
    state = parse_scenario(example + body, Path("example")).start
    assert list(state.figures) == ["Ada", "Toll keeper 1", "Toll keeper 2"]
