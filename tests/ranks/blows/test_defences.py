import pytest

from tests.ranks.blows.duels import (
    CHEST,
    CRITICAL,
    FUMBLE,
    HIT,
    MISS,
    SPECIAL,
    Duel,
    armed,
    chance,
    dice,
    duel,
    events,
    pair,
    points,
    thrust,
    wounds,
)
from tests.ranks.table import fighter, says

DODGER = {"skills": {"dodge": 50}}


@pytest.mark.parametrize(
    ("parry", "damage", "taken", "left"),
    [(HIT, 7, [], 8), (HIT, 8, [1], 7), (SPECIAL, 8, [1], 8), (CRITICAL, 8, [], 8), (MISS, 3, [4], 8)],
)
def test_what_each_level_of_parry_stops_and_costs(parry, damage, taken, left):
    bout = duel(bo=armed("buckler")).roll(attack=HIT, parry=parry, damage=damage, location=[CHEST] * len(taken))
    assert (wounds(bout), points(bout, "Bo", "buckler")) == ([("chest", one) for one in taken], left)


def test_a_parry_counts_against_a_critical_and_a_special_one_cancels_its_impale():
    bout = duel(bo=armed("buckler", armour="plate"), deed=thrust()).roll(attack=CRITICAL, parry=SPECIAL, location=CHEST)
    assert (wounds(bout), bout["Bo"].stuck) == ([("chest", 9 - 8)], ())


def test_a_critical_parry_stops_the_damage_but_not_the_knockback():
    bout = duel(armed("greatsword"), armed("buckler", SIZ=10)).roll(attack=HIT, parry=CRITICAL, damage=14)
    assert (wounds(bout), bout["Bo"].lean, bout.waiting_for) == ([], (1, 0), ("Bo", "footing"))


def test_a_critically_parried_thrust_does_not_impale():
    bout = duel(bo=armed("buckler"), deed=thrust()).roll(attack=SPECIAL, parry=CRITICAL, damage=3)
    assert "impale" not in bout.applied


def test_an_item_worn_to_nothing_breaks():
    bout = duel(bo=armed("buckler", weapon_damage=7)).roll(attack=HIT, parry=HIT, damage=1)
    assert not bout["Bo"].item("buckler")


@pytest.mark.parametrize(("damage", "left"), [(5, 6), (6, 5)])
def test_a_weapon_that_parries_a_miss_may_harm_the_attackers(damage, left):
    bout = duel(armed("dagger"), armed("broadsword")).roll(attack=MISS, parry=HIT, damage=damage)
    assert points(bout, "Ada", "dagger") == left


def test_a_shield_does_not_and_a_halberd_needs_a_critical():
    assert duel(bo=armed("heater")).roll(attack=MISS, parry=CRITICAL).state.round == 2
    assert duel(bo=armed("halberd")).roll(attack=MISS, parry=SPECIAL).state.round == 2
    assert points(duel(bo=armed("halberd")).roll(attack=MISS, parry=CRITICAL, damage=11), "Ada", "broadsword") == 9


def test_nor_is_a_shield_harmed_when_its_own_blow_is_parried():
    bout = duel(armed("buckler"), armed("greatsword"), says("attack", "Bo", using="buckler"))
    assert bout.roll(attack=MISS, parry=HIT).state.round == 2


@pytest.mark.parametrize("rules", ["ranks", "modern"])
def test_an_empty_hand_parries_only_for_a_martial_artist_and_stops_6(rules):
    assert not duel(rules=rules)["Bo"].guards
    bout = duel(bo={"skills": {"martial arts": 1}}, rules=rules)
    assert wounds(bout.roll(attack=HIT, parry=HIT, damage=7, location=CHEST)) == [("chest", 2)]


@pytest.mark.parametrize(("rules", "shield", "parry"), [("ranks", "heater", 50 - 20), ("modern", "medium shield", 50)])
def test_under_ranks_a_throwers_skill_over_100_comes_off_the_shields_parry(rules, shield, parry):
    ada = fighter("Ada", 1, 5, weapons=["javelin"], skills={"combat": 120})
    bout = Duel(ada, fighter("Bo", 6, 5, weapons=[shield]), rules=rules).declare(Ada=says("shoot", "Bo"))
    assert chance(bout.until("Ada", "attack").roll(attack=HIT, parry=MISS), "Bo") == parry


def test_a_parry_from_the_ground_loses_20():
    assert chance(duel(bo=armed("heater", prone=True)).roll(attack=MISS, parry=MISS), "Bo") == 30


@pytest.mark.parametrize("attack", [CRITICAL, SPECIAL, HIT])
@pytest.mark.parametrize("dodge", [CRITICAL, SPECIAL, HIT, MISS])
def test_a_dodge_avoids_an_attack_of_its_own_level_or_lower(attack, dodge):
    bout = duel(bo=DODGER).roll(attack=attack, dodge=dodge).play_out()
    assert bool(wounds(bout)) == (dodge > attack)


@pytest.mark.parametrize(("attack", "then"), [(MISS, "intent"), (FUMBLE, "fumble")])
def test_a_fumbled_dodge_is_an_automatic_hit(attack, then):
    bout = duel(bo=DODGER).roll(attack=attack, dodge=FUMBLE, damage=2, location=CHEST)
    assert (wounds(bout), bout.waiting_for[1]) == ([("chest", 3)], then)


def test_a_fumbled_dodge_leaves_a_better_hit_as_it_is():
    assert dice(duel(bo=DODGER, deed=thrust()).roll(attack=SPECIAL, dodge=FUMBLE)) == "2D8"


def test_one_dodge_is_rolled_against_each_of_that_foes_blows():
    bout = duel({"DEX": 20, "skills": {"combat": 100}}, DODGER, says("split", "Bo")).play_out()
    assert bout.ranks_of("Tested", "Bo", purpose="dodge") == [5, 9]


@pytest.mark.parametrize(("weapon", "penalty"), [("ball and chain", 15), ("whip", 15), ("three-chain flail", 25)])
def test_a_flexible_weapon_is_harder_to_parry_and_worse_to_fumble(weapon, penalty):
    bout = duel(armed(weapon), armed("heater")).roll(attack=FUMBLE, parry=MISS, fumble=73 - penalty)
    assert chance(bout, "Bo") == 50 - penalty
    assert "exposed" in bout["Ada"].conditions


@pytest.mark.parametrize(("roll", "is_kept"), [(25, False), (26, True)])
def test_a_whip_parried_a_level_better_may_be_torn_away_three_ranks_later(roll, is_kept):
    bout = duel(armed("whip"), armed("heater")).roll(attack=HIT, parry=7, damage=3).do("wrest")
    assert bout.rank == 6 + 3
    assert bool(bout.roll(resistance=roll)["Ada"].item("whip")) == is_kept


def test_a_whip_parried_at_its_own_level_is_safe():
    assert duel(armed("whip"), armed("heater")).roll(attack=HIT, parry=30, damage=3).state.round == 2


@pytest.mark.parametrize("breaker", ["sai", "round shield"])
@pytest.mark.parametrize(("roll", "is_whole"), [(30, False), (31, True)])
def test_a_swordbreakers_special_parry_pits_str_against_armour_points(breaker, roll, is_whole):
    bout = duel(bo=armed(breaker)).roll(attack=HIT, parry=SPECIAL, damage=3, resistance=roll)
    assert bool(bout["Ada"].item("broadsword")) == is_whole


def test_a_disarm_pits_damage_against_str_and_flings_the_weapon_by_the_difference():
    bout = duel(bo=armed("dagger"), deed=says("disarm", "Bo")).roll(attack=20, parry=MISS, damage=8, resistance=65)
    bout.roll(direction=1)
    (dropped,) = bout.state.dropped
    assert (chance(bout, "Bo"), dropped.item.name, wounds(bout)) == (50, "dagger", [])
    assert max(abs(dropped.at[0] - 6), abs(dropped.at[1] - 5)) == 2  # 3 m
    assert events(bout, "Tested", "Ada")[0].modifiers[0].amount == -30


def test_two_hands_hold_half_as_well_again_and_a_narrow_win_drops_it_at_the_feet():
    bout = duel(bo=armed("greatsword"), deed=says("disarm", "Bo")).roll(attack=40, parry=MISS, damage=7, resistance=45)
    assert (chance(bout, "Ada"), bout.state.dropped[0].at) == (45, (6, 5))


def test_any_parry_foils_a_disarm():
    bout = duel(bo=armed("dagger"), deed=says("disarm", "Bo")).roll(attack=CRITICAL, parry=HIT)
    assert (bout.state.round, points(bout, "Bo", "dagger")) == (2, 6)


@pytest.mark.parametrize(("item", "skill", "left"), [("buckler", 50, 7), ("dagger", 20, 3)])
def test_a_blow_at_an_item_takes_off_what_is_over_its_armour_points(item, skill, left):
    bout = duel(bo=armed(item), deed=says("sunder", "Bo")).roll(attack=20, parry=MISS, damage=8)
    assert (chance(bout, "Ada"), points(bout, "Bo", item), wounds(bout)) == (skill, left, [])


def test_neither_is_open_to_a_spear_nor_against_fists():
    for bout in (pair(armed("short spear"), armed("dagger", INT=18)), pair(bo={"INT": 18})):
        assert bout.offers("attack", target="Bo")
        assert not bout.offers("disarm") + bout.offers("sunder")
