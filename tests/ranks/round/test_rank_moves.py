"""Moving rank by rank, facing, getting out of melee, mounts and doors."""

import pytest

from game.engine.display import COMPASS
from tests.ranks.table import MISS, Bout, fighter, says

HIT, HIT_BACK = says("attack", "Grub"), says("attack", "Ada")
LONG = ["." * 40] * 8
RIDER = {"mount": "horse", "skills": {"ride": 40}}


def apart(x=6, grub=None, **ada):
    return Bout(fighter("Ada", 5, 2, **ada), fighter("Grub", x, 2, **grub or {}), rows=LONG)


def at(bout, name="Ada"):
    return bout[name].base.corner


def modifiers(bout, name):
    return {one.rule: one.amount for one in bout.last_test(name).modifiers}


def test_a_human_sets_off_on_its_dex_rank_and_makes_three_metres_a_rank():
    bout = apart(39)
    assert max(bout.stops().values()) == 8 * 3
    assert bout.declare(Ada=says("move", to=(11, 2))).ranks_of("Moved", "Ada") == [3, 4, 4, 5, 6, 6]


@pytest.mark.parametrize(("to", "metres"), [(17, 30), (15, 24)])
def test_one_who_moved_all_last_round_sets_off_on_rank_one(to, metres):
    assert max(apart(39).declare(Ada=says("move", to=(to, 2))).stops().values()) == metres


@pytest.mark.parametrize(("squares", "rank"), [(1, 8), (2, 9), (3, 9), (4, 10)])
def test_each_three_metres_or_part_puts_off_a_blow_by_a_rank(squares, rank):
    assert apart(6 + squares).declare(Ada=HIT).ranks_of("Attacked", "Ada") == [rank]


def test_an_attacker_follows_its_target():
    bout = apart(8).declare(Ada=HIT, Grub=says("move", to=(10, 2))).until("Ada", "attack")
    assert (at(bout), bout.rank) == ((9, 2), 7 + 3)


def test_the_higher_dex_gets_to_a_square_first():
    bout = apart(7, {"DEX": 12}).declare(Ada=says("move", to=(6, 2)), Grub=says("move", to=(6, 2)))
    assert (at(bout), at(bout, "Grub"), bout.waiting_for) == ((5, 2), (6, 2), ("Ada", "change"))


@pytest.mark.parametrize(("move", "steps"), [(3, [4, 6]), (1, [])])
def test_a_caster_moves_at_half_speed_less_fractions(move, steps):
    bout = apart(39, move=move, spells=["protection 1"])
    bout.declare(Ada=[says("advance", to=(7, 2)), says("cast", "Ada")])
    assert (bout.ranks_of("Moved", "Ada"), bout.rank) == (steps, 3 + 3 + 1)


def test_the_prone_crawl_and_get_up_in_three_ranks():
    bout = apart(39, prone=True)
    assert max(bout.stops().values()) == 8
    assert bout.declare(Ada=says("stand")).ranks_of("ConditionChanged", "Ada", condition="prone") == [3 + 3]


def test_in_melee_a_figure_turns_one_step_a_round():
    bout = apart(facing="west")
    assert bout.refusal("attack").rule == "facing"
    bout.declare()
    assert COMPASS[bout["Ada"].facing] in ("north-west", "south-west")
    assert bout.declare(Ada=HIT).waiting_for == ("Ada", "attack")
    assert COMPASS[bout["Ada"].facing] in ("north", "south")


def test_out_of_melee_it_turns_as_it_likes():
    bout = apart(20, facing="east").declare(Ada=[says("turn", squares=[(4, 2)]), says("defend")])
    assert COMPASS[bout["Ada"].facing] == "west"


def test_a_pike_reaches_a_square_further():
    bout = apart(7, weapons=["pike"]).declare(Ada=HIT)
    assert (bout.rank, at(bout), "reach" in bout.applied) == (5, (5, 2), True)


def back(x, y=2):
    return [says("step", squares=[(x, y)]), says("defend")]


def test_melee_allows_one_step_back_or_aside_and_no_other_move():
    bout = apart()
    assert bout.refusal("move").rule == "disengaging"
    assert set(bout.asked.placing[bout.offers("step")[0]].squares) == {(5, 1), (4, 1), (4, 2), (4, 3), (5, 3)}
    assert not bout.do("step", squares=[(4, 2)]).do("stand-fast").offers("step")


def stepped_a_square(**keys):
    bout = Bout(fighter("Ada", 5, 2), fighter("Grub", 6, 2), **keys).declare(Ada=back(4))
    assert at(bout) == (5, 2)
    return bout.do("step", squares=[(4, 2)])


def test_a_foe_may_follow_a_step_for_nothing():
    bout = stepped_a_square().do("follow").declare(Grub=HIT_BACK)
    assert (at(bout), at(bout, "Grub"), bout.rank) == ((4, 2), (5, 2), 7)


def test_if_it_does_not_the_melee_is_over_with_no_parting_blow():
    bout = stepped_a_square().do("stand-fast").declare(Ada=says("move", to=(0, 2)))
    assert (at(bout), bout.ranks_of("Attacked")) == ((0, 2), [])


@pytest.mark.parametrize(("roll", "falls"), [(55, False), (56, True)])
def test_a_step_on_to_poor_ground_needs_a_dex_roll(roll, falls):
    assert stepped_a_square(rows=["....:..."] * 5).roll(footing=roll)["Ada"].is_prone == falls


def disengaged(grub, **ada):
    bout = apart(grub=grub, **ada).declare(Ada=says("disengage"), Grub=HIT_BACK)
    assert (bout.due("Ada"), bout["Ada"].spent) == ([], ("parry:broadsword",))
    return bout.finish_round()


def test_a_quicker_foe_gets_a_parting_blow_that_cannot_be_parried():
    bout = disengaged({"DEX": 16}).declare(Ada=says("move", to=(0, 2))).roll(attack=60, damage=1, location=12)
    assert (modifiers(bout, "Grub"), bout["Ada"].total, at(bout)) == ({"blind-side": 10}, 10, (0, 2))
    assert bout.ranks_of("Attacked", "Grub") == [6, 3]


def test_a_foe_who_is_no_quicker_gets_none():
    bout = disengaged({"DEX": 15}).declare(Ada=says("move", to=(0, 2)))
    assert (at(bout), bout.ranks_of("Attacked", "Grub")) == ((0, 2), [7])


def test_a_caster_too_slow_to_move_is_not_struck_on_every_rank():
    bout = disengaged({"DEX": 16}, move=1, spells=["protection 1"])
    bout.declare(Ada=[says("advance", to=(4, 2)), says("cast", "Ada")]).finish_round()
    assert len(bout.ranks_of("Attacked", manner="parting")) == 1


def test_the_chance_to_run_lasts_one_round():
    assert disengaged({}).declare().refusal("move").rule == "disengaging"


def test_foes_who_both_want_to_part_do_so_freely():
    bout = apart(grub={"DEX": 9, "INT": 14}).declare(Ada=says("disengage"), Grub=says("move", to=(9, 2)))
    assert (at(bout, "Grub"), bout.ranks_of("Attacked")) == ((9, 2), [])


def passing(intent=None, to=(9, 2), others=(), **grub):
    """Ada runs by under Grub's nose, and leaves the first square beside him on rank 4."""
    bout = Bout(fighter("Ada", 3, 2), fighter("Grub", 5, 3, **{"facing": "north"} | grub), *others)
    faced = intent or [says("turn", squares=[(4, 2)]), says("defend")]
    return bout.declare(Ada=says("move", via=[(x, 2) for x in range(4, to[0])], to=to), Grub=faced)


def test_an_opportunity_attack_is_at_minus_ten_and_is_the_rounds_attack():
    bout = passing(HIT_BACK, move=1, DEX=9)
    assert (bout.rank, bout.waiting_for) == (4, ("Grub", "opportunity"))
    bout.do("opportunity").roll(attack=MISS)
    assert modifiers(bout, "Grub") == {"moving-target": -10}
    assert bout.finish_round().ranks_of("Attacked", "Grub") == [4]
    assert at(bout) == (9, 2)


def test_the_passers_facing_counts():
    bout = passing(DEX=9, enc=7)
    assert bout.rank == 5
    bout.do("opportunity").roll(attack=MISS)
    assert modifiers(bout, "Grub") == {"moving-target": -10, "blind-side": 10}


def test_one_who_is_let_pass_is_not_offered_again_until_the_next_round():
    bout = passing().do("let-pass")
    assert (bout.state.round, at(bout)) == (2, (9, 2))
    bout.declare(Ada=says("move", via=[(x, 2) for x in range(8, 3, -1)], to=(3, 2)))
    assert (bout.state.round, bout.waiting_for) == (2, ("Grub", "opportunity"))


def test_letting_one_pass_leaves_the_blow_for_another():
    bout = Bout(fighter("Ada", 3, 2, "Red"), fighter("Bo", 2, 2, "Red"), fighter("Grub", 5, 3, facing="north"))
    by = [(4, 2), (5, 2), (6, 2)]
    bout.declare(Ada=says("move", via=by, to=(9, 2)), Bo=says("move", via=by, to=(8, 2)))
    assert bout.asked.about == "Ada"
    assert bout.do("let-pass").asked.about == "Bo"


def test_there_is_none_before_the_dex_and_enc_ranks():
    assert passing(DEX=9, enc=14).state.round == 2


def test_nor_from_one_in_melee():
    bout = Bout(fighter("Ada", 3, 2, "Red"), fighter("Bo", 6, 3, "Red"), fighter("Grub", 5, 3))
    assert bout.declare(Ada=says("move", via=[(4, 2), (5, 2), (6, 2)], to=(7, 2))).state.round == 2


def test_one_who_walks_up_may_be_struck_as_it_arrives():
    bout = Bout(fighter("Ada", 2, 2), fighter("Grub", 6, 2), lets_arrivals_pass=False).declare(Ada=HIT)
    assert (at(bout), bout.rank, bout.waiting_for) == ((5, 2), 4, ("Grub", "opportunity"))
    bout.do("opportunity").roll(attack=MISS)
    assert modifiers(bout, "Grub") == {"moving-target": -10}
    assert bout.finish_round().ranks_of("Attacked") == [4, 7 + 2]


def test_unless_the_watcher_outreaches_it():
    bout = apart(9, {"weapons": ["pike"]}).declare(Ada=HIT)
    assert (at(bout), bout.waiting_for) == ((7, 2), ("Grub", "opportunity"))


def test_an_opportunity_attack_takes_the_place_of_both_halves_of_a_split():
    bout = Bout(fighter("Ada", 3, 2), fighter("Grub", 5, 3, DEX=20, SIZ=20, skills={"combat": 100}, move=1))
    bout.declare(Ada=says("move", via=[(4, 2), (5, 2)], to=(6, 2)), Grub=says("split")).until("Grub", "opportunity")
    assert bout.do("opportunity").due("Grub") == []


def test_a_mount_spends_its_own_ranks_and_ride_limits_the_rider():
    bout = apart(19, **RIDER).declare(Ada=HIT).roll(attack=MISS)
    assert bout.rank == 7
    assert sum(one.amount for one in bout.last_test("Ada").modifiers) == (40 - 50) - 10


def test_getting_down_and_up_again():
    bout = apart(39, **RIDER).declare(Ada=says("dismount"))
    assert (bout.ranks_of("Dismounted"), bout["Ada"].mount) == ([3 + 3], None)
    assert bout.declare(Ada=says("mount")).ranks_of("Mounted") == [3 + 3]


def house(state, x=5):
    map = {"walls": [[6, 0, 6, 5], [6, 6, 6, 12]], "doors": [{"at": [6, 5, 6, 6], "state": state}]}
    return Bout(fighter("Ada", x, 5), fighter("Grub", 15, 5), map=map)


def test_a_door_is_walked_up_to_and_opened():
    bout = house("shut", 4).declare(Ada=[says("advance", to=(5, 5)), says("use-door", choice="open")])
    assert (bout.state.board.doors, bout.ranks_of("DoorChanged")) == (("open",), [3 + 3 + 1])


@pytest.mark.parametrize(("roll", "after"), [(30, "broken"), (31, "locked")])
def test_a_locked_door_is_forced_by_str_against_fifteen(roll, after):
    assert house("locked").declare(Ada=says("force-door")).roll(resistance=roll).state.board.doors == (after,)


@pytest.mark.parametrize(("roll", "is_found"), [(25, True), (26, False)])
def test_a_secret_door_is_searched_for(roll, is_found):
    assert bool(house("secret").declare(Ada=says("search")).roll(perception=roll).offers("use-door")) == is_found


def test_one_who_passes_behind_a_free_figure_may_be_struck_too():
    bout = Bout(fighter("Ada", 2, 2, DEX=16), fighter("Grub", 5, 3, facing="south"), rows=LONG)
    bout.declare(
        Ada=says("move", via=[(4, 2), (5, 2), (6, 2)], to=(9, 2)), Grub=[says("turn", squares=[(6, 4)]), says("wait")]
    )
    assert bout.until("Grub", "opportunity").do("opportunity").waiting_for[1] in ("attack", "defence")
    assert "Grub strikes at the moving Ada with the broadsword." in bout.log


def test_a_set_spear_may_strike_at_one_who_walks_up_without_charging():
    bout = Bout(fighter("Ada", 2, 2), fighter("Grub", 9, 2, weapons=["long spear"]), lets_arrivals_pass=False)
    assert bout.declare(Ada=HIT, Grub=says("set-spear")).waiting_for == ("Grub", "opportunity")
