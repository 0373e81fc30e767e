"""The simultaneous turn: declaring, moving, withdrawing and tasks."""

import pytest

from tests.arc.kit import BUSY, ONE_DEFENCE, Bout, duel, fighter


def test_the_least_agile_declares_first_and_in_the_open():
    bout = duel(bo={"stats": {"Agility": 4}})
    assert bout.waiting_for == ("Bo", "declare")
    [seen] = bout.do("attack").battle.rules.display.intentions(bout.view)
    assert (bout.asked.figure, seen.figure, seen.kind, seen.target) == ("Ada", "Bo", "strike", "Ada")


def test_blows_use_the_stats_that_the_turn_began_with_and_land_together():
    bout = duel().do("attack").do("attack").roll(attack=5)
    assert bout.stats("Bo") == (5, 5)
    bout.roll(attack=5)
    assert bout.damage == [10, 10]
    assert bout.battle.outcome == (None, "Nobody is left in the fight.")


def test_a_wound_tells_from_the_next_turn():
    bout = duel().do("defend").do("attack").do("parry").roll(attack=3, defence=1)
    assert bout.stats("Ada") == (3, 3)
    assert bout.do("attack").do("defend").do("dodge").roll(attack=1, defence=1).totals()[0] == 3 + 3 + 1 - 2


@pytest.mark.parametrize(("control", "metres"), [(1, 4), (2, 4), (3, 6), (6, 8), (7, 10), (10, 12)])
def test_control_sets_the_move(control, metres):
    bout = duel({"stats": {"CO": control, "Agility": 0}, "skills": {"dodge": 0}}, apart=17)
    assert bout.asked.placing[bout.offers("move")[0]].gaits == {"walk": metres, "run": 2 * metres}


def test_a_single_move_leaves_the_action_and_a_double_one_takes_it():
    assert duel(BUSY, apart=12).do("move", to=(6, 5)).waiting_for == ("Ada", "action")
    bout = duel(bo={"weapons": ["short bow"]}, apart=12).do("move", to=(7, 5)).do("shoot").roll(attack=1)
    assert (bout["Ada"].base.corner, bout.totals()[1]) == ((7, 5), 5)


def test_an_attack_on_an_enemy_within_a_move_closes_with_it():
    assert duel(apart=5).do("attack").do("defend")["Ada"].base.corner == (6, 5)
    assert duel(apart=6).refusal("attack").rule == "melee"


def test_a_later_figure_aims_at_where_an_earlier_one_will_be():
    bout = duel(apart=10).do("move", to=(8, 5))
    [seen] = bout.battle.rules.display.intentions(bout.view)
    assert (seen.route[-1].corner, seen.is_settled) == ((8, 5), True)
    assert (8, 5) not in bout.stops()
    assert bout.do("attack")["Bo"].base.corner == (9, 5)
    assert bout.waiting_for == ("Bo", "attack")


def test_a_withdrawal_is_all_that_a_figure_does_and_the_parting_blow_meets_its_agility():
    bout = duel().do("move", to=(0, 5))
    assert bout.waiting_for == ("Bo", "declare")
    bout.do("attack")
    assert (bout.waiting_for, bout["Ada"].base.corner) == (("Bo", "attack"), (2, 5))
    bout.roll(attack=1)
    assert (bout.totals(), bout["Ada"].base.corner, bout["Bo"].base.corner) == ((9, 5), (0, 5), (3, 5))
    assert (bout.state.round, bout.damage) == (2, [6])


def test_the_parting_blow_is_not_free():
    bout = duel().do("move", to=(0, 5)).do("defend")
    assert (bout.state.round, bout.damage) == (2, [])


def test_stepping_away_from_a_declared_charge_is_a_withdrawal():
    bout = duel(apart=4).do("attack").do("move", to=(9, 5)).roll(attack=1)
    assert (bout.totals(), bout["Bo"].base.corner) == ((9, 5), (9, 5))


def test_circling_within_reach_is_no_withdrawal():
    assert duel().do("move", to=(3, 4)).waiting_for == ("Ada", "action")


def test_a_shot_is_lost_if_its_target_gets_out_of_sight():
    bout = duel({"weapons": ["short bow"]}, apart=8, map={"walls": [[9, 6, 13, 6]]})
    bout.do("shoot").do("move", to=(12, 6))
    assert bout.state.round == 2
    assert "Ada's attack is lost. Bo is wholly behind cover." in bout.log


def test_a_prone_figure_is_at_minus_2_until_it_spends_its_move_on_standing():
    bout = duel({"prone": True}, options=ONE_DEFENCE)
    assert bout.refusal("move").rule == "prone"
    bout.do("attack").do("attack").do("parry").roll(attack=1, defence=1).do("dodge").roll(attack=1, defence=1)
    assert (bout.totals(-2)[0], bout.totals()[1]) == (9 - 2, 11 - 2)
    assert not bout.do("rise").offers("move")
    assert bout.do("attack").do("defend").do("dodge").roll(attack=1, defence=1).totals()[0] == 9


def test_changing_weapons_takes_the_turn_and_a_shield_follows_a_free_hand():
    bout = duel({"weapons": ["flail"], "spare": ["mace", "small shield"]}).do("ready", using="mace")
    assert bout["Ada"].held == ("flail",)
    assert bout.do("defend")["Ada"].held == ("mace", "small shield")


@pytest.mark.parametrize(("roll", "door"), [(2, "locked"), (3, "broken")])
def test_a_locked_door_is_forced_by_beating_12(roll, door):
    bout = duel(apart=9, map={"doors": [{"at": [3, 5, 3, 6], "state": "locked"}]})
    assert bout.do("force-door").do("defend").roll(brawl=roll).state.board.doors == (door,)


def test_deep_water_is_swum_at_half_a_move_and_takes_the_action():
    bout = duel(bo=BUSY, apart=12, rows=["...www" + "." * 14] * 12)
    assert (4, 5) in bout.stops() and (5, 5) not in bout.stops()
    assert bout.do("move", to=(4, 5)).do("defend")["Ada"].base.corner == (4, 5)


def test_in_fog_a_side_learns_nothing_of_an_unseen_enemys_plans():
    bout = Bout(fighter("Ada", 2, 5), fighter("Bo", 9, 5), fog=True, map={"walls": [[6, 0, 6, 12]]})
    bout.do("move", to=(4, 5))
    rules, view = bout.battle.rules, bout.view
    assert (view.queue, rules.display.intentions(view), [one.name for one in rules.display.turn_order(view)]) == (
        ("Bo",),
        [],
        ["Bo"],
    )
    told = (rules.display.line(record.event) for record in bout.battle.history if record.is_known_to("Bo"))
    assert not any("Ada" in line.text for line in told if line)


@pytest.mark.parametrize(("roll", "out", "stats"), [(1, "escaped", (2, 2)), (5, "incapacitated", (0, 1))])
def test_a_figure_that_leaves_the_field_takes_the_turns_damage_first(roll, out, stats):
    bout = duel(sides=[{"name": "Ada", "exit": [2, 5, 1, 1]}]).do("leave").do("attack").roll(attack=roll)
    assert (bout["Ada"].out, bout.stats("Ada")) == (out, stats)


@pytest.mark.parametrize("bo_first", [False, True])
@pytest.mark.parametrize("to", [(8, 6), (7, 5), (11, 5)], ids=["out of sight", "middle range", "out of range"])
def test_an_opponent_with_a_missile_gets_its_parting_attack_too(to, bo_first):
    bo = {"stats": {"Agility": 4 if bo_first else 5}}
    bout = duel({"weapons": ["throwing knife"]}, bo, map={"walls": [[4, 6, 13, 6]]})
    if bo_first:
        assert dict(bout.do("move", to=to).forecast("shoot").chances)["Hit"] == 1
        bout.do("shoot")
    else:
        bout.do("shoot").do("move", to=to)
    assert (bout.waiting_for, bout["Bo"].base.corner) == (("Ada", "attack"), (3, 5))
    assert bout.roll(attack=1).totals() == (5 + 5 + 1 - 1, bo["stats"]["Agility"])
    assert bout["Bo"].base.corner == to


def test_a_shot_from_outside_that_fight_waits_for_the_move():
    cy = fighter("Cy", 3, 9, "Red", weapons=["short bow"])
    bout = Bout(fighter("Ada", 2, 5, "Red"), cy, fighter("Bo", 3, 5)).do("defend").do("shoot").do("move", to=(7, 5))
    assert (bout.waiting_for, bout["Bo"].base.corner) == (("Cy", "attack"), (7, 5))
