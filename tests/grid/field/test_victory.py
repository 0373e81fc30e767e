"""Joining a battle, leaving it, and winning it."""

import pytest

from tests.grid.field.kit import HEAD, MISS, at, can_reach, hold_until, plan, rider, soldier, stay
from tests.table import Fight

ADA, GRUB, SNAG = soldier("Ada", 2, 5, "Us"), soldier("Grub", 3, 5, "Foes"), soldier("Snag", 15, 5, "Foes")


def fell(fight):
    fight.do("attack").do("stand").roll(attack=50).do("forgo")
    return fight.roll(damage=7, location=HEAD, turns=1, resilience=MISS)


def winner(fight):
    return fight.battle.outcome.winner if fight.battle.outcome else "undecided"


def test_the_last_side_standing_wins():
    assert winner(fell(Fight(ADA, GRUB))) == "Us"
    assert winner(fell(Fight(ADA, GRUB, soldier("Cy", 15, 5)))) == "undecided"


def test_a_loose_horse_does_not_keep_its_side_in():
    fight = Fight(rider("Ada", 8, 5, "Us"), GRUB).do("dismount").do("step-down")
    assert winner(stay(fight).do("hold").do("hold").do("yield")) == "Foes"


def test_a_figure_yields_and_a_side_concedes():
    fight = Fight(GRUB, ADA, SNAG).do("yield")
    assert (fight["Grub"].out, winner(fight)) == ("yielded", "undecided")
    assert winner(Fight(GRUB, ADA, SNAG).do("concede")) == "Us"


def test_felling_the_leader_wins():
    assert winner(fell(Fight(ADA, GRUB, SNAG, sides=[{"name": "Us", "fell": "Grub"}]))) == "Us"


@pytest.mark.parametrize(("share", "result"), [(50, "Us"), (51, "undecided")])
def test_a_side_routs_at_its_share_of_losses(share, result):
    assert winner(fell(Fight(ADA, GRUB, SNAG, sides=[{"name": "Foes", "rout": share}]))) == result


def test_enough_figures_leaving_by_the_exit_win():
    sides = [{"name": "Us", "exit": [0, 0, 1, 12], "escape": 2}]
    fight = Fight(ADA, soldier("Bo", 0, 0, "Us"), SNAG, sides=sides)
    assert not fight.offers("leave")
    fight.do("move", to=(0, 5)).do("leave")
    assert (fight["Ada"].out, winner(fight)) == ("escaped", "undecided")
    assert winner(fight.do("leave")) == "Us"


HILL = [{"name": "Us", "hold": [0, 4, 6, 3], "hold_for": 2}]


def test_ground_is_won_by_having_it_alone_for_some_rounds():
    fight = hold_until(Fight(ADA, SNAG, sides=HILL), round=9)
    assert (winner(fight), fight.state.round) == ("Us", 2)


def test_an_enemy_on_the_ground_starts_the_count_again():
    fight = hold_until(Fight(ADA, soldier("Snag", 6, 5, "Foes"), sides=HILL), "Snag", 2)
    stay(fight.do("move", to=(5, 5)))
    assert hold_until(fight, round=3).state.ground_held["Us"] == 0


@pytest.mark.parametrize(("sides", "result"), [([], None), ([{"name": "Foes", "outlast": True}], "Foes")])
def test_the_round_limit_is_a_draw_unless_a_side_had_only_to_last(sides, result):
    fight = hold_until(Fight(ADA, SNAG, sides=sides, round_limit=3), round=9)
    assert (winner(fight), fight.state.round) == (result, 3)


ZONE = [{"name": "Us", "deploy": [0, 0, 4, 12]}]


def test_figures_deploy_within_their_zone_before_the_first_round():
    fight = Fight(ADA, soldier("Bo", 0, 0, "Us"), SNAG, sides=ZONE)
    assert plan(fight, (4, 5), "deploy").rule == "deployment"
    assert not can_reach(fight, (0, 0), "deploy")
    fight.do("deploy", to=(3, 11)).do("stay")
    assert (at(fight, "Ada"), at(fight, "Bo"), fight.waiting_for) == ((3, 11), (0, 0), ("Ada", "initiative"))


def test_a_mount_deploys_with_its_rider_wholly_inside():
    fight = Fight(rider("Ada", 0, 5, "Us"), SNAG, sides=ZONE)
    assert not can_reach(fight, (3, 0), "deploy")
    fight.do("deploy", to=(3, 0, 1, 2))
    assert fight["Ada"].base == fight["Dobbin"].base == (3, 0, 1, 2)


def test_reinforcements_keep_a_side_in_and_arrive_in_their_round():
    fight = fell(Fight(ADA, GRUB, SNAG | {"arrives": 2}))
    assert winner(fight) == "undecided"
    assert "Snag" not in fight.view.figures
    fight.do("hold").roll(initiative=5)
    assert (fight.state.order, at(fight, "Snag"), fight["Snag"].actions) == (("Ada", "Snag"), (15, 5), 2)


def test_an_arrival_whose_square_is_taken_stands_beside_it():
    fight = hold_until(Fight(ADA, SNAG, soldier("Mog", 2, 5, "Foes", arrives=2)), round=2)
    assert fight["Mog"].base.distance(fight["Ada"].base) == 1
