"""Fighting from the saddle."""

import pytest

from tests.arc.kit import BUSY, Bout, fighter
from tests.table import entry


def mounted(mount="warhorse", ride=5, bo_at=4, bo=BUSY, **keys):
    """Ada's mount covers (2, 5) and (3, 5). Her Ride adds up to 8 + 1, and she declares first."""
    ada = fighter("Ada", 2, 5, mount={"like": mount, "name": "Dobbin"}, skills={"ride": ride}, **keys)
    return Bout(ada | {"stats": {"CO": 8, "Agility": 1}}, fighter("Bo", bo_at, 5, **bo))


def test_a_rider_has_one_hand_and_so_no_shield():
    assert mounted(ride=7, weapons=["flail"]).refusal("attack", using="flail").rule == "mounted"
    bout = mounted(weapons=["sword", "large shield"]).do("defend").do("attack", target="Ada").do("parry")
    assert bout.roll(attack=1, defence=1).totals() == (9, 9)


def test_with_ride_8_two_hands_cost_the_next_turns_attack():
    bout = mounted(ride=8, weapons=["flail"]).do("attack", using="flail").do("ready").roll(attack=8)
    assert (bout.offers("attack"), bout.refusal("attack").rule) == ([], "two-hands-mounted")
    assert bout.do("defend").do("defend").offers("attack", using="flail")


def test_a_war_mount_needs_no_control():
    assert mounted().do("attack").do("ready").waiting_for == ("Ada", "attack")


def test_any_other_needs_a_check_over_9_in_melee():
    assert mounted("horse").do("attack").do("ready").roll(ride=1).waiting_for == ("Ada", "attack")
    bout = mounted("horse").do("attack").do("ready").roll(ride=6)
    assert (bout.totals(), bout.state.round, bout.damage) == ((8, 9), 2, [])


def test_over_12_when_it_is_hurt():
    bout = mounted("horse").rule("damage", "Dobbin", amount=1).do("attack").do("ready").roll(ride=3)
    assert (bout.totals(), bout.state.round) == ((12, 12), 2)


@pytest.mark.parametrize("target", ["Ada", "Dobbin"])
@pytest.mark.parametrize(("damage", "needed"), [(0, 9), (1, 12)])
def test_and_under_fire(target, damage, needed):
    bout = mounted("horse", bo_at=15, bo={"weapons": ["short bow"]})
    if damage:
        bout.rule("damage", "Dobbin", amount=damage)
    assert bout.do("defend").do("shoot", target=target).roll(ride=1).totals() == (10, needed)


def test_a_hurt_mount_needs_one_every_turn_and_a_failure_costs_the_double_move():
    bout = mounted("horse", bo_at=19).rule("damage", "Dobbin", amount=1).do("move", to=(14, 5)).do("defend")
    assert (bout.roll(ride=3).totals(), bout["Ada"].base.x, bout.state.round) == ((12, 12), 2 + 7, 2)


def test_a_sound_mount_needs_none_away_from_the_fight():
    assert mounted("horse", bo_at=15).do("defend").do("defend").state.round == 2


@pytest.mark.parametrize(("roll", "x"), [(1, 14), (6, 9)])
def test_a_gallop_needs_a_ride_check(roll, x):
    bout = mounted(bo_at=19).do("move", to=(14, 5)).do("defend").roll(ride=roll)
    assert bout["Ada"].base.x == bout["Dobbin"].base.x == x


def test_a_rider_whose_mount_falls_lands_prone():
    ada = mounted().rule("damage", "Dobbin", amount=20)["Ada"]
    assert (ada.mount, ada.conditions, ada.base[2:]) == (None, {"prone"}, (1, 1))


def test_getting_down_and_up_are_actions():
    bout = mounted(bo_at=15).do("dismount").do("defend")
    assert bout["Ada"].mount is None
    assert bout.do("mount").do("defend")["Ada"].mount == "Dobbin"


def test_a_hidden_figure_that_mounts_is_seen():
    dobbin = entry("Dobbin", 3, 5, "Ada", like="warhorse")
    bout = Bout(fighter("Ada", 2, 5, hidden=True), dobbin, fighter("Bo", 19, 0)).do("mount").do("defend").do("defend")
    assert bout.battle.view("Bo").figures["Dobbin"].rider in bout.battle.view("Bo").figures


def test_a_mount_withdraws_with_its_rider_and_makes_no_defence():
    bout = mounted().do("move", to=(0, 5)).do("attack", target="Dobbin")
    assert bout.roll(attack=1).totals() == (5 + 5 - 2 + 1 + 1, 5)  # it is a size larger than Bo


@pytest.mark.parametrize(("keys", "may_mount"), [({}, True), ({"mount": {"like": "horse", "size": "huge"}}, False)])
def test_nobody_climbs_on_a_mount_that_is_itself_carried(keys, may_mount):
    pony = {"name": "Pony", "side": "Ada", "like": "horse", "at": [3, 5], "shape": "upright"} | keys
    bout = Bout(fighter("Ada", 2, 5, stats={"Agility": 0}), fighter("Bo", 12, 5, side="Blue"), pony)
    assert bout.asked.figure == "Ada"
    assert any(answer.verb == "mount" and answer.target == "Pony" for answer in bout.asked.answers) == may_mount


@pytest.mark.parametrize("outcome", ["throw", "grapple"])
def test_a_figure_that_is_thrown_or_seized_as_it_mounts_stays_on_the_ground(outcome):
    bo = fighter("Bo", 1, 5, weapons=[], skills={"wrestle": 5})
    bout = Bout(fighter("Ada", 2, 5), entry("Dobbin", 3, 5, "Ada", like="warhorse"), bo)
    bout.do("mount").do("defend").do("wrestle", target="Ada").roll(attack=1).do(outcome)
    assert (bout.state.round, bout["Ada"].mount) == (2, None)
