"""Closing, fending, leaping, charging, set spears and sweeps."""

import pytest

from tests.ranks.table import MISS, Bout, fighter, says

HIT, HIT_BACK, CHARGE = says("attack", "Grub"), says("attack", "Ada"), says("charge", "Grub")
LONG = ["." * 30] * 6
LANCER = {"mount": "horse", "weapons": ["lance"], "skills": {"ride": 60}}


def apart(x=3, grub=None, rows=LONG, **ada):
    return Bout(fighter("Ada", 2, 2, **ada), fighter("Grub", x, 2, **grub or {}), rows=rows)


def order(bout):
    return [event.figure for event in bout.events if type(event).__name__ == "Attacked"]


def skill(bout, name):
    test = bout.last_test(name)
    return test.base + sum(one.amount for one in test.modifiers)


def modifier_die(bout):
    assert bout.asked.purpose == "damage modifier"
    return bout.asked.dice, bout.asked.sides


def test_closing_costs_a_rank_and_takes_effect_next_round():
    bout = apart().declare(Ada=says("close"), Grub=HIT_BACK)
    assert (bout.rank, bout.waiting_for) == (3, ("Grub", "fend"))
    assert not bout.do("stand-fast")["Ada"].closed
    bout.finish_round()
    assert (bout.ranks_of("Attacked", "Ada"), bout.ranks_of("Attacked", "Grub")) == ([8], [7])
    assert bout["Ada"].closed == ("Grub",)


def test_fending_costs_a_rank_and_keeps_the_distance():
    bout = apart().declare(Ada=says("close"), Grub=HIT_BACK).do("fend").do("stop").finish_round()
    assert (bout.ranks_of("Attacked"), bout["Ada"].closed) == ([8, 8], ())


def test_an_agile_presser_crowds_a_slower_blow_out_of_the_round():
    bout = apart(DEX=20).declare(Ada=says("close"), Grub=HIT_BACK)
    bout.do("fend").do("press").do("fend").do("press").do("fend").do("press").do("fend").do("stop").finish_round()
    assert (bout.ranks_of("Attacked", "Ada"), bout.ranks_of("Attacked", "Grub")) == ([5 + 4], [])
    assert (bout["Ada"].base.corner, bout["Grub"].base.corner) == ((4, 2), (5, 2))


def test_without_room_or_from_the_ground_there_is_no_fending():
    bout = apart(rows=["....#"] * 5).declare(Ada=says("close"))
    assert bout["Ada"].closing
    assert apart(grub={"prone": True}).declare(Ada=says("close")).waiting_for == ("Ada", "attack")


def closed(own, other, **ada):
    bout = apart(weapons=[own], grub={"weapons": [other]}, **ada)
    return bout.declare(Ada=says("close")).do("stand-fast").finish_round()


def test_closed_the_shorter_weapon_strikes_first_and_a_far_longer_one_has_one_action():
    bout = closed("dagger", "long spear").declare(Ada=HIT, Grub=HIT_BACK)
    assert (bout.rank, bout.waiting_for) == (6, ("Ada", "attack"))
    assert (len(bout["Ada"].guards), len(bout["Grub"].guards)) == (1, 0)


def test_one_rank_of_difference_costs_no_action():
    bout = closed("dagger", "broadsword").declare(Ada=HIT, Grub=HIT_BACK)
    assert (bout.waiting_for, "parry:broadsword" in bout["Grub"].spent) == (("Ada", "attack"), True)


def test_two_long_weapons_have_one_action_each_on_their_dex_ranks():
    bout = closed("broadsword", "long spear").declare(Ada=HIT, Grub=HIT_BACK)
    assert (bout["Ada"].guards, bout["Grub"].guards) == ((), ())
    bout.finish_round()
    assert (order(bout)[1:], bout.ranks_of("Attacked")[1:]) == (["Ada", "Grub"], [3, 3])


def test_a_dagger_not_yet_drawn_does_not_strike_first():
    bout = apart(weapons=["broadsword"], spare=["dagger"], grub={"DEX": 20})
    bout.declare(Ada=says("close")).do("stand-fast").finish_round()
    bout.declare(Ada=[says("draw"), says("attack", using="dagger")], Grub=HIT_BACK)
    assert (bout.rank, bout.waiting_for) == (1, ("Grub", "attack"))


@pytest.mark.parametrize(("answer", "stays"), [("follow", True), ("stand-fast", False)])
def test_a_step_that_is_not_followed_ends_close_quarters(answer, stays):
    bout = closed("dagger", "broadsword").do("step", squares=[(1, 2)]).do(answer)
    assert bool(bout["Ada"].closed) == bool(bout["Grub"].closed) == stays


@pytest.mark.parametrize(("answer", "rank"), [("follow", 3), ("stand-fast", 7)])
def test_a_blow_declared_at_close_quarters_waits_for_its_usual_rank_if_they_end(answer, rank):
    bout = closed("broadsword", "broadsword").do("attack", target="Grub")
    assert bout.do("step", squares=[(4, 2)]).do(answer).due("Ada") == [(rank, "attack")]


def leaping(jump, **leap):
    return apart(skills={"dodge": 40}).declare(Ada=says("leap", **leap), Grub=HIT_BACK).roll(jump=jump)


def test_a_leap_takes_an_action_and_cannot_be_fended():
    bout = leaping(25)
    assert {answer.verb for answer in bout.asked.answers} == {"counter", "jump-back", "stand-fast"}
    assert bout["Ada"].guards == ()
    assert bout.finish_round()["Ada"].closed


def test_a_failed_leap_does_not_close():
    assert not leaping(26).finish_round()["Ada"].closed


@pytest.mark.parametrize(("roll", "is_closed"), [(15, False), (16, True)])
def test_a_jump_back_at_minus_ten_undoes_it(roll, is_closed):
    assert bool(leaping(25).do("jump-back").roll(jump=roll).finish_round()["Ada"].closed) == is_closed


def test_a_leaper_is_met_at_minus_ten_with_a_charges_modifier_and_can_only_dodge():
    bout = leaping(25, choice="dodge").do("counter").roll(attack=40, dodge=MISS, damage=1)
    assert (skill(bout, "Grub"), modifier_die(bout)) == (40, (1, 4))
    assert bout.finish_round().ranks_of("Attacked", "Grub") == [3]


def test_a_fumbled_leap_is_a_hit_whatever_the_foe_rolls():
    assert leaping(100).roll(attack=100, damage=1, location=12)["Ada"].total == 10


def test_a_charge_raises_the_damage_modifier_a_step_and_is_the_only_action():
    bout = apart(7).declare(Ada=CHARGE)
    assert (bout.rank, bout["Ada"].guards) == (5, ())
    assert modifier_die(bout.roll(attack=40, parry=MISS, damage=1)) == (1, 4)
    assert modifier_die(apart(7, STR=13).declare(Ada=CHARGE).roll(attack=40, parry=MISS, damage=1)) == (1, 6)


def test_it_needs_a_clear_run_of_the_dex_and_enc_ranks():
    assert apart(6).refusal("charge").rule == "charge"
    assert apart(6, DEX=16, INT=12).offers("charge")
    assert apart(7, enc=8).refusal("charge").rule == "charge"
    assert apart(7, rows=["." * 9, "." * 9, "....#....", "." * 9]).refusal("charge").rule == "charge"


def test_a_charger_runs_straight():
    bout = apart(10).declare(Ada=CHARGE)
    assert [event.to.corner for event in bout.events if type(event).__name__ == "Moved"] == [
        (x, 2) for x in range(3, 10)
    ]


def test_a_run_that_is_cut_short_ends_in_a_plain_blow():
    bout = apart(7).declare(Ada=CHARGE, Grub=says("move", to=(5, 2))).until("Ada", "attack")
    assert bout.ranks_of("Attacked", "Ada", manner="attack") == [7 + 2]


def test_a_rider_uses_the_mounts_modifier_and_keeps_an_action():
    bout = apart(15, **LANCER | {"weapons": ["lance", "buckler"]}).declare(Ada=CHARGE)
    assert [guard.using for guard in bout["Ada"].guards] == ["buckler"]
    assert modifier_die(bout.roll(attack=40, parry=MISS, damage=1)) == (2, 6)  # a horse's STR + SIZ is 56


@pytest.mark.parametrize(("dex", "chance"), [(11, 55 + 10), (15, 70 + 10)])
def test_a_flyer_charges_at_no_more_than_dex_times_five_and_from_above(dex, chance):
    bout = apart(12, fly=6, DEX=dex, skills={"combat": 70}).declare(Ada=CHARGE).roll(attack=MISS)
    assert (skill(bout, "Ada"), "flying-charge" in bout.applied) == (chance, True)


def speared(spear, x=7, **ada):
    return apart(x, {"weapons": [spear], "skills": {"dodge": 40}}, **ada).declare(Ada=CHARGE, Grub=says("set-spear"))


def test_a_set_spear_strikes_first_with_the_chargers_modifier_and_has_no_defence():
    bout = speared("long spear", STR=13)
    assert (bout.waiting_for, bout["Grub"].guards) == (("Grub", "attack"), ())
    assert modifier_die(bout.roll(attack=40, damage=1)) == (1, 6)


def test_a_charger_that_it_fells_does_not_strike():
    assert order(speared("long spear").roll(attack=40, damage=5, damage_modifier=1, location=20)) == ["Grub"]


@pytest.mark.parametrize(
    ("spear", "first"), [("pike", ["Grub", "Ada"]), ("long spear", ["Ada", "Grub"]), ("halberd", ["Ada", "Grub"])]
)
def test_only_a_pike_strikes_before_a_lance(spear, first):
    assert order(speared(spear, 15, **LANCER).finish_round()) == first


def test_otherwise_the_lower_weapon_rank_does():
    assert order(speared("short spear", weapons=["greatsword"]).finish_round()) == ["Ada", "Grub"]


def test_a_spearman_neither_walks_to_set_it_nor_meets_a_charge_from_behind():
    assert not apart(9, weapons=["long spear"]).do("advance", to=(3, 2)).offers("set-spear")
    bout = apart(7, {"weapons": ["long spear"]})
    assert order(bout.declare(Ada=CHARGE, Grub=[says("turn", squares=[(8, 2)]), says("set-spear")])) == ["Ada"]


def test_a_spear_stays_set_from_round_to_round():
    bout = apart(5, {"weapons": ["long spear"], "DEX": 9}, DEX=20, move=4).declare(Grub=says("set-spear"))
    assert (bout.declare(Ada=CHARGE, Grub=says("again")).rank, bout.waiting_for) == (1, ("Grub", "attack"))


def line(weapon="greatsword", **ada):
    foes = (fighter(name, 3, y, "Blue", SIZ=8, armour=20) for name, y in (("Left", 1), ("Grub", 2), ("Right", 3)))
    return Bout(fighter("Ada", 2, 2, weapons=[weapon], facing="east", **ada), *foes)


def sweeping(first, weapon="greatsword", **ada):
    waiting = dict.fromkeys(("Left", "Grub", "Right"), says("wait"))
    return line(weapon, **ada).declare(Ada=says("sweep", first), **waiting)


def targets(bout):
    return [event.target for event in bout.events if type(event).__name__ == "Attacked"]


def test_a_sweep_is_at_plus_twenty_for_three_quarters_and_stops_at_one_who_stands():
    bout = sweeping("Left").roll(attack=70, damage=11, location=12)
    assert (skill(bout, "Ada"), targets(bout)) == (70, ["Left"])  # 8 points are no more than SIZ 8


@pytest.mark.parametrize("names", [["Left", "Grub", "Right"], ["Right", "Grub", "Left"]])
def test_it_goes_on_through_each_that_it_knocks_back(names):
    bout = sweeping(names[0])
    for _ in range(2):
        bout.roll(attack=70, damage=12, location=12, footing=1)
    assert targets(bout) == names


def test_it_begins_at_one_end():
    assert line().refusal("sweep", target="Grub").rule == "sweep"


def test_a_smaller_weapon_sweeps_one_enemy_and_a_spear_none():
    bout = sweeping("Left", "bastard sword", STR=13).roll(attack=70, damage=10, damage_modifier=4, location=12)
    bout.roll(footing=1)  # 11 points knock it back
    assert targets(bout.finish_round() if bout.rank else bout) == ["Left"]
    assert line("long spear").refusal("sweep", target="Left").rule == "sweep"


def test_cutting_through_a_limb_carries_a_sweep_on_too():
    foes = (fighter(name, 3, y, "Blue", SIZ=18, CON=6) for name, y in (("Left", 1), ("Right", 2)))
    bout = Bout(fighter("Ada", 2, 2, weapons=["greatsword"], facing="east"), *foes)
    bout.declare(Ada=says("sweep", "Left"), Left=says("wait"), Right=says("wait"))
    assert targets(bout.roll(attack=70, damage=8, location=13)) == ["Left", "Right"]  # 6 points, to an arm of 3
