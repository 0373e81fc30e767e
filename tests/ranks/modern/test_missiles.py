"""Bows and thrown weapons, in both editions."""

import pytest

from tests.ranks.modern.street import BELLY, CHEST, LEG, ROAD, SHOOT, chance, ground, gunman, lost, mark, shots, through
from tests.ranks.table import Bout, fighter, says

BOTH = pytest.mark.parametrize("rules", ["ranks", "modern"])
SHIELDS = {"ranks": "kite", "modern": "large shield"}  # 16 AP


def archery(weapon="self bow", target=None, rules="ranks", rows=ROAD, **keys):
    return Bout(gunman(weapon, **keys), target or mark(), rules=rules, rows=rows)


@pytest.mark.parametrize(
    ("rules", "weapon", "dex", "ranks"),
    [
        ("ranks", "self bow", 11, [3, 9]),
        ("ranks", "self bow", 20, [1, 5, 9]),
        ("ranks", "javelin", 16, [2, 7]),
        ("ranks", "sling", 20, [1]),
        ("modern", "self bow", 14, [2, 9]),
        ("modern", "sling", 16, [1, 7]),
        ("modern", "throwing knife", 11, [3, 11]),
        ("modern", "javelin", 16, [1]),
    ],
)
def test_rates_of_fire(rules, weapon, dex, ranks):
    bout = archery(weapon, rules=rules, DEX=dex).declare(Ada=SHOOT)
    assert shots(bout) == ranks
    assert ("rate-of-fire" in bout.applied) == (len(ranks) > 1)


@pytest.mark.parametrize(("rules", "ranks"), [("ranks", [4]), ("modern", [3, 11])])
def test_a_load_slows_shots_only_under_ranks(rules, ranks):
    assert shots(archery(rules=rules, enc=7).declare(Ada=SHOOT)) == ranks


@BOTH
@pytest.mark.parametrize(("weapon", "rounds"), [("light crossbow", 2), ("heavy crossbow", 3)])
def test_a_crossbow_shoots_once_in_so_many_rounds(rules, weapon, rounds):
    bout = archery(weapon, rules=rules, STR=18, CON=18).declare(Ada=SHOOT)
    assert shots(bout) == [3]
    assert bout.refusal("shoot").rule == "reloading"
    through(bout.declare(Ada=says("reload")), rounds)
    assert bout.ranks_of("Noted", "Ada", rule="reloading") == [bout.state.edition.ranks]
    assert shots(bout.declare(Ada=SHOOT), last_round=rounds + 1) == [3, 3]


@BOTH
def test_a_weapon_is_tossed_to_a_friend_on_a_throw_roll_three_ranks_after_the_dex_rank(rules):
    def tossed():
        bout = Bout(gunman("sling", ammunition=7), mark(18), mark(6, 3, "Cy", side="Ada"), rules=rules)
        return bout.declare(Ada=says("toss", "Cy"))

    assert (tossed().rank, tossed()["Ada"].spent) == (6, ("toss",))
    caught = tossed().roll(throw=25)
    assert ([(one.name, one.shots) for one in caught["Cy"].held], caught["Ada"].held) == ([("sling", 7)], [])
    (dropped,) = tossed().roll(throw=26, distance=3, direction=1).state.dropped
    assert max(abs(dropped.at[0] - 6), abs(dropped.at[1] - 3)) == 2


@pytest.mark.parametrize(("x", "holds", "can"), [(6, ["dagger"], True), (7, [], False), (6, ["greatsword"], False)])
def test_the_friend_must_be_within_str_metres_and_have_a_hand_free(x, holds, can):
    bout = Bout(gunman("sling", INT=5), mark(18), mark(x, 1, "Cy", side="Ada", weapons=holds))
    assert bool(bout.offers("toss")) == can


def test_each_javelin_weighs_until_it_is_thrown():
    """Four of 1.5 ENC and a sword leave 16.5 of 24 fatigue points, which is under three quarters; three leave 18."""
    bout = Bout(gunman("javelin", ammunition=4, spare=["broadsword"]), mark(), rules="ranks").declare(Ada=SHOOT)
    assert shots(bout) == [4, 4 + 3 + 3]


@BOTH
def test_the_last_arrow(rules):
    bout = archery(rules=rules, ammunition=1).declare(Ada=SHOOT)
    assert shots(bout) == [3]
    assert "no shots left" in bout.refusal("shoot").reason


@pytest.mark.parametrize(
    ("rules", "metres", "expected"),
    [
        *(("ranks", *row) for row in [(90, 50), (92, 25), (120, 25), (122, None)]),
        *(("modern", *row) for row in [(80, 50), (82, 25), (120, 25), (122, 12), (160, 12), (162, None)]),
    ],
)
def test_range(rules, metres, expected):
    bout = archery(target=mark(1 + metres // 2), rules=rules)
    if expected:
        assert chance(bout.declare(Ada=SHOOT)) == expected
    else:
        assert bout.refusal("shoot").rule == "range"


@BOTH
def test_a_bow_is_useless_in_melee(rules):
    assert archery(target=mark(2), rules=rules).refusal("shoot").rule == "missiles"


@BOTH
def test_a_thrown_weapon_gets_half_the_damage_modifier_and_lies_where_it_fell(rules):
    bout = archery("javelin", rules=rules, STR=21).declare(Ada=SHOOT).until("Ada", "attack")
    bout.roll(attack=40, damage=1, damage_modifier=5, location=LEG)
    assert lost(bout) == 1 + 2
    assert [(one.at, one.item.shots) for one in bout.state.dropped] == [((6, 1), 1)]
    assert bout["Ada"].item("javelin").shots == 2


@BOTH
def test_a_bow_gets_no_damage_modifier(rules):
    bout = archery(rules=rules, STR=21).declare(Ada=SHOOT).until("Ada", "attack")
    assert lost(bout.roll(attack=40, damage=1, location=LEG)) == 2


@pytest.mark.parametrize(("rules", "where"), [("ranks", "chest"), ("modern", "right arm")])
def test_only_ranks_has_a_location_table_for_missiles(rules, where):
    bout = archery(rules=rules).declare(Ada=SHOOT).until("Ada", "attack").roll(attack=40, damage=1, location=14)
    assert bout.ranks_of("Wounded", "Bo", where=where) == [3]


@pytest.mark.parametrize(("rules", "damage", "taken"), [("ranks", 2, 4), ("modern", 1, 9)])
def test_an_impaling_arrow_stays_in_the_wound(rules, damage, taken):
    bout = archery(target=mark(CON=30), rules=rules).declare(Ada=SHOOT).until("Ada", "attack")
    bout.roll(attack=10, damage=damage, location=LEG)
    assert lost(bout) == taken
    assert [(one.part, one.rank) for one in bout["Bo"].stuck] == [(0, 3)]


def test_an_impaling_javelin_does_not_also_lie_on_the_ground():
    bout = archery("javelin").declare(Ada=SHOOT).until("Ada", "attack").roll(attack=10, damage=2, location=LEG)
    assert bout["Bo"].stuck
    assert not bout.state.dropped


@BOTH
@pytest.mark.parametrize("weapon", ["sling", "throwing axe"])
def test_stones_and_axes_have_no_special_effect(rules, weapon):
    bout = archery(weapon, rules=rules).declare(Ada=SHOOT).until("Ada", "attack")
    assert lost(bout.roll(attack=10, damage=2, location=LEG)) == 2
    assert not bout["Bo"].stuck


@BOTH
@pytest.mark.parametrize(("location", "taken"), [(CHEST, 1), (BELLY, 1), (18, 1), (LEG, 9), (20, 9)])
def test_a_shield_covers_at_half_its_points_with_no_roll(rules, location, taken):
    bout = archery("composite bow", mark(weapons=[SHIELDS[rules]], CON=40), rules).declare(Ada=SHOOT)
    bout.until("Ada", "attack").roll(attack=40, damage=8, location=location)
    assert lost(bout) == taken
    assert ("shield-cover" in bout.applied) == (taken == 1)


@BOTH
def test_a_shield_held_high_covers_the_head(rules):
    bout = archery("composite bow", mark(weapons=[SHIELDS[rules]]), rules)
    bout.declare(Ada=SHOOT, Bo=[says("cover", choice="high"), says("defend")])
    assert lost(bout.until("Ada", "attack").roll(attack=40, damage=8, location=20)) == 1


def test_a_critical_ignores_shield_cover():
    bout = archery("sling", mark(weapons=["kite"], CON=40)).declare(Ada=SHOOT)
    assert lost(bout.until("Ada", "attack").roll(attack=1, location=CHEST)) == 8


def test_a_shield_covers_nothing_in_melee():
    bout = Bout(gunman("composite bow", side="a"), mark(weapons=["kite"], CON=40), fighter("Cy", 6, 2, "a"))
    bout.declare(Ada=SHOOT).until("Ada", "attack").roll(attack=40, damage=8, location=CHEST)
    assert lost(bout) == 9


@BOTH
@pytest.mark.parametrize(
    ("weapon", "has_shield", "parries"), [("javelin", True, True), ("javelin", False, False), ("self bow", True, False)]
)
def test_only_a_shield_parries_a_missile_and_only_a_thrown_one(rules, weapon, has_shield, parries):
    bout = archery(weapon, mark(weapons=[SHIELDS[rules] if has_shield else "broadsword"]), rules).declare(Ada=SHOOT)
    bout.until("Ada", "attack").roll(attack=40)
    assert bout.waiting_for == (("Bo", "parry") if parries else ("Ada", "damage"))


@BOTH
def test_dodging_one_shooter_takes_the_round_and_meets_each_shot_at_10_less(rules):
    bout = archery(target=mark(skills={"dodge": 50}), rules=rules)
    bout.declare(Ada=SHOOT, Bo=says("dodge-missiles", "Ada"))
    assert not bout["Bo"].tasks
    assert lost(bout.until("Ada", "attack").roll(attack=40, dodge=40)) == 0
    assert lost(bout.until("Ada", "attack").roll(attack=40, dodge=41, damage=1, location=LEG)) == 2


@BOTH
def test_dodging_one_shooter_is_no_help_against_another(rules):
    archers = gunman("self bow", side="a"), gunman("self bow", 1, 3, "Cy", side="a")
    bout = Bout(*archers, mark(skills={"dodge": 50}), rules=rules).declare(Ada=SHOOT, Bo=says("dodge-missiles", "Cy"))
    assert bout.until("Ada", "attack").roll(attack=40).waiting_for == ("Ada", "damage")


@pytest.mark.parametrize(
    ("rules", "weapon", "next_roll"),
    [("modern", "javelin", "dodge"), ("modern", "self bow", "damage"), ("ranks", "javelin", "damage")],
)
def test_a_plain_dodge_meets_no_missile_but_a_thrown_one_under_modern(rules, weapon, next_roll):
    bout = archery(weapon, mark(skills={"dodge": 50}), rules).declare(Ada=SHOOT)
    assert bout.until("Ada", "attack").roll(attack=40).waiting_for[1] == next_roll


@BOTH
def test_a_moving_target(rules):
    bout = archery(rules=rules).declare(Ada=SHOOT, Bo=says("move", to=(3, 1)))
    assert [chance(bout), chance(bout)] == [40, 50]


@BOTH
@pytest.mark.parametrize(("location", "taken"), [(LEG, 0), (BELLY, 0), (CHEST, 2)])
def test_a_low_obstacle_stops_hits_on_what_it_hides(rules, location, taken):
    bout = archery(rules=rules, rows=ground(o=[(5, 1)])).declare(Ada=SHOOT).until("Ada", "attack")
    assert lost(bout.roll(attack=40, damage=1, location=location)) == taken


def test_a_fumbled_shot_rolls_on_the_missile_table():
    bout = archery().declare(Ada=SHOOT).until("Ada", "attack").roll(attack=100, fumble=30)
    assert bout["Ada"].is_prone
