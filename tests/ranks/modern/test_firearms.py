"""Guns and grenades."""

import pytest

from tests.ranks.modern.street import (
    CHEST,
    HEAD,
    LEG,
    ROAD,
    SHOOT,
    Street,
    chance,
    ground,
    gunman,
    lost,
    mark,
    shots,
    through,
)
from tests.ranks.table import fighter, says

SPRAY, AUTO = says("spray", "Bo"), says("shoot", "Bo", choice="full auto")


@pytest.mark.parametrize(
    ("weapon", "dex", "ranks"),
    [("medium pistol", 11, [3, 3 + 5 + 3]), ("medium pistol", 14, [2, 2 + 5 + 2]), ("medium pistol", 19, [1, 6, 11])],
)
def test_a_gun_fires_on_the_dex_rank_and_then_after_5_more(weapon, dex, ranks):
    bout = Street(gunman(weapon, DEX=dex), mark()).declare(Ada=SHOOT)
    assert shots(bout) == ranks
    gun = bout["Ada"].item(weapon)
    assert gun.loaded == bout.state.weapon(gun).load - len(ranks)


def test_cocking_takes_3_ranks():
    bout = Street(gunman(unready=["medium pistol"]), mark()).declare(Ada=SHOOT)
    assert shots(bout) == [3 + 3]
    assert "readying" in bout.applied


def test_drawing_takes_5_ranks_and_includes_cocking():
    bout = Street(fighter("Ada", 1, 1, weapons=[], spare=["light pistol"], unready=["light pistol"]), mark())
    assert shots(bout.declare(Ada=[says("draw"), SHOOT])) == [8]


@pytest.mark.parametrize(
    ("metres", "expected"), [(2, 100), (4, 100), (6, 50), (20, 50), (22, 25), (40, 25), (42, 10), (80, 10), (82, None)]
)
def test_a_guns_range(metres, expected):
    bout = Street(gunman(DEX=12, INT=10), mark(1 + metres // 2), rows=ROAD)
    if expected:
        assert chance(bout.declare(Ada=SHOOT)) == expected
    else:
        assert bout.refusal("shoot").rule == "range"


@pytest.mark.parametrize(("metres", "dice"), [(10, 4), (20, 2), (50, 1)])
def test_shot_spreads(metres, dice):
    bout = Street(gunman("double shotgun"), mark(1 + metres // 2), rows=ROAD).declare(Ada=SHOOT)
    bout.until("Ada", "attack").roll(attack=50)
    assert (bout.asked.dice, bout.asked.sides) == (dice, 6)


def test_a_shotguns_two_barrels_are_two_shots():
    bout = Street(gunman("double shotgun", DEX=16, INT=5), mark()).declare(Ada=SHOOT)
    assert (shots(bout), bout.refusal("shoot").rule) == ([1, 1 + 5 + 1], "reloading")


def test_a_bullet_impales_and_leaves_nothing_to_pull_out():
    bout = Street(gunman(), mark(CON=30)).declare(Ada=SHOOT).until("Ada", "attack")
    assert lost(bout.roll(attack=10, damage=1, location=LEG)) == 1 + 8
    assert not bout["Bo"].stuck


@pytest.mark.parametrize(("weapon", "damage", "taken"), [("heavy revolver", 7, 1), ("composite bow", 8, 5)])
def test_a_vest_stops_8_of_a_bullet_and_4_of_anything_else(weapon, damage, taken):
    bout = Street(gunman(weapon), mark(armour="ballistic vest")).declare(Ada=SHOOT).until("Ada", "attack")
    assert lost(bout.roll(attack=40, damage=damage, location=CHEST)) == taken


@pytest.mark.parametrize(
    ("weapon", "rounds", "loaded"), [("medium pistol", 1, 12), ("heavy revolver", 1, 2), ("machine gun", 2, 40)]
)
def test_reloading(weapon, rounds, loaded):
    bout = Street(gunman(weapon, loaded=0), mark()).declare(Ada=says("reload"))
    assert bout["Ada"].item(weapon).loaded == (loaded if rounds == 1 else 0)
    assert through(bout, rounds)["Ada"].item(weapon).loaded == loaded


@pytest.mark.parametrize(("kind", "expected", "rounds"), [("burst", 70, 3), ("full auto", 90, 10)])
def test_a_burst_is_one_shot_with_a_bonus(kind, expected, rounds):
    bout = Street(gunman("submachine gun"), mark()).declare(Ada=says("shoot", "Bo", choice=kind))
    assert chance(bout) == expected
    assert shots(bout) == [3, 11]
    assert bout["Ada"].item("submachine gun").loaded == 32 - 2 * rounds


def test_only_the_first_round_of_a_burst_impales():
    bout = Street(gunman("submachine gun"), mark(CON=40)).declare(Ada=says("shoot", "Bo", choice="burst"))
    bout.until("Ada", "attack").roll(attack=14, damage=1, location=LEG)
    assert bout.asked.sides == 3
    assert lost(bout.roll(rounds_that_hit=2, damage=2, location=HEAD)) == 9 + 2


@pytest.mark.parametrize(("loaded", "second", "left"), [(12, 50, 1), (14, 70, 1), (20, 90, 0)])
def test_a_gun_that_runs_low_earns_only_the_bonus_that_it_has_rounds_for(loaded, second, left):
    bout = Street(gunman("submachine gun", loaded=loaded), mark()).declare(Ada=AUTO)
    assert [chance(bout), chance(bout)] == [90, second]
    assert bout["Ada"].item("submachine gun").loaded == left


@pytest.mark.parametrize(("y", "expected"), [(2, 70), (4, 50)])
def test_a_spray_shares_its_rounds_and_has_a_bonus_only_against_a_bunch(y, expected):
    bout = Street(gunman("submachine gun"), mark(), mark(6, y, "Cy"), mark(6, 8, "Di")).declare(Ada=SPRAY)
    assert chance(bout) == expected
    bout.roll(attack=40, damage=1, location=LEG)
    assert bout.asked.sides == 5
    bout.roll(rounds_that_hit=1)
    assert (lost(bout, "Cy"), bout["Ada"].item("submachine gun").loaded) == (1, 22)


def test_a_jam_ends_a_spray_and_costs_one_round():
    bout = Street(gunman("submachine gun"), mark(), mark(6, 2, "Cy")).declare(Ada=SPRAY)
    assert shots(bout.until("Ada", "attack").roll(attack=98)) == [3]
    assert bout["Ada"].item("submachine gun").loaded == 31


def test_a_spray_passes_over_one_who_is_down_behind_cover():
    crowd = mark(), mark(6, 2, "Cy"), gunman(x=6, y=4, name="Di", side="marks")
    bout = Street(gunman("submachine gun"), *crowd, rows=ground(o=[(5, 3), (5, 4)]))
    bout.declare(Ada=SPRAY, Di=[says("snap"), says("wait")]).finish_round()
    assert bout.ranks_of("Attacked", "Ada", target="Cy") == [3, 11]
    assert not bout.ranks_of("Attacked", "Ada", target="Di")


def test_a_jam_takes_the_place_of_a_fumble_and_1d6_rounds_and_a_roll_to_clear():
    bout = Street(gunman(), mark()).declare(Ada=SHOOT).until("Ada", "attack").roll(attack=99)
    assert bout.state.round == 2
    assert bout.refusal("shoot").rule == "malfunctions"
    bout.declare(Ada=[says("unjam"), 2]).declare().until("Ada", "clearing")
    assert (bout.state.round, bout.rank) == (3, 12)
    assert not bout.roll(clearing=50)["Ada"].item("medium pistol").jammed


def test_a_dud_costs_a_round():
    bout = Street(gunman("heavy revolver"), mark()).declare(Ada=SHOOT).until("Ada", "attack").roll(attack=100)
    assert bout.state.round == 2
    assert not bout.offers("shoot")
    assert bout.declare().finish_round().offers("shoot")


def test_a_fumble_below_the_failure_roll_is_a_fumble():
    bout = Street(gunman("heavy revolver"), mark()).declare(Ada=SHOOT).until("Ada", "attack").roll(attack=99)
    assert bout.waiting_for == ("Ada", "fumble")


@pytest.mark.parametrize(("roll", "victim"), [(30, "Bo"), (31, "Cy"), (50, "Cy"), (51, None)])
def test_a_shot_into_a_melee(roll, victim):
    bout = Street(gunman(side="a"), mark(), fighter("Cy", 6, 2, "a")).declare(Ada=SHOOT)
    bout.until("Ada", "attack").roll(attack=roll)
    if victim:
        bout.roll(damage=1, location=LEG)
    assert [name for name in ("Bo", "Cy") if lost(bout, name)] == [victim] * bool(victim)


def lob(*others, at=(6, 1), thrower=None, **keys):
    thrower = thrower or gunman("grenade", skills={"throw": 50})
    return Street(thrower, *(others or [mark()]), **keys).declare(Ada=says("throw", squares=[at]))


def test_the_pin_takes_3_ranks_and_the_fuse_3_more():
    bout = lob().until("Ada", "throw")
    assert bout.rank == 6
    assert bout.roll(throw=50).waiting_for == ("Bo", "damage")
    assert bout.rank == 9


def test_a_drawn_grenade_has_its_pin_out_and_its_fuse_runs_into_the_next_round():
    bout = Street(fighter("Ada", 1, 1, weapons=[], spare=["grenade"], DEX=5), mark())
    bout.declare(Ada=[says("draw"), says("throw", squares=[(6, 1)])]).until("Ada", "throw")
    assert bout.rank == 5 + 5
    bout.roll(throw=20).declare()
    assert (bout.state.round, bout.rank, bout.waiting_for) == (2, 1, ("Bo", "damage"))


@pytest.mark.parametrize(("x", "expected"), [(6, 50), (7, 25)])
def test_a_throw_beyond_str_metres_is_at_half(x, expected):
    assert chance(lob(at=(x, 1)), purpose="throw") == expected


def test_a_throw_suffers_from_the_ground_and_through_glass():
    bout = lob(thrower=gunman("grenade", skills={"throw": 70}, prone=True), map={"windows": [[3, 1, 3, 2]]})
    assert chance(bout, purpose="throw") == 70 - 20 - 20
    assert bout.state.broken_panes


def test_a_missed_throw_lands_1d6_metres_off():
    bout = lob(mark(15), at=(6, 5)).until("Ada", "throw").roll(throw=60, distance=3, direction=1)
    (landed,) = [
        event.grenades[0].at for event in bout.events if type(event).__name__ == "GrenadesChanged" and event.grenades
    ]
    assert max(abs(landed[0] - 6), abs(landed[1] - 5)) == 2


@pytest.mark.parametrize(("metres", "dice"), [(0, 4), (4, 4), (6, 2), (8, None)])
def test_a_blast_loses_a_die_for_each_metre_beyond_4(metres, dice):
    bout = lob(mark(6 + metres // 2)).until("Ada", "throw").roll(throw=50)
    assert (bout.asked.dice if bout.waiting_for == ("Bo", "damage") else None) == dice


def test_a_blast_is_shared_among_1d4_locations_each_with_its_armour():
    bout = lob(mark(armour="flak jacket")).until("Ada", "throw")
    assert lost(bout.roll(throw=50, damage=9, locations=2, location=[CHEST, LEG])) == (5 - 4) + 4


def test_a_wall_shelters_from_a_blast():
    bout = lob(mark(8), rows=ground(rock=[(7, 0), (7, 1), (7, 2)])).until("Ada", "throw").roll(throw=50)
    assert (bout.state.round, lost(bout)) == (2, 0)


@pytest.mark.parametrize(("weapon", "bursts"), [("grenade", False), ("shrapnel grenade", True)])
def test_a_grenade_can_be_a_dud(weapon, bursts):
    bout = lob(mark(15), thrower=gunman(weapon), at=(6, 8)).until("Ada", "throw")
    bout.roll(throw=99, distance=1, direction=1).finish_round()
    assert bool(bout.ranks_of("GrenadeBurst")) == bursts
