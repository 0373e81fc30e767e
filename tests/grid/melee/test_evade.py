import pytest

from tests.grid.melee.duel import (
    CHEST,
    CRITICAL,
    FAILURE,
    FUMBLE,
    SUCCESS,
    attack,
    duel,
    evaded,
    gained,
    ground,
    miss,
    skill,
)


@pytest.mark.parametrize(
    ("blow", "evade", "lands", "gain"),
    [
        (4, 3, True, None),
        (3, 4, False, None),
        (CRITICAL, SUCCESS, True, ("Ada", 1)),
        (CRITICAL, FAILURE, True, ("Ada", 2)),
        (CRITICAL, FUMBLE, True, ("Ada", 3)),
        (SUCCESS, CRITICAL, False, ("Bo", 1)),
        (31, 30, True, None),
        (30, 31, False, None),
        (SUCCESS, FAILURE, True, ("Ada", 1)),
        (SUCCESS, FUMBLE, True, ("Ada", 2)),
        (FAILURE, CRITICAL, False, ("Bo", 2)),
        (FAILURE, SUCCESS, False, ("Bo", 1)),
        (FAILURE, FAILURE, False, None),
        (FAILURE, FUMBLE, False, None),
        (FUMBLE, CRITICAL, False, ("Bo", 3)),
        (FUMBLE, SUCCESS, False, ("Bo", 2)),
        (FUMBLE, FAILURE, False, None),
        (FUMBLE, FUMBLE, False, None),
    ],
)
def test_the_winner_takes_all(blow, evade, lands, gain):
    fight = evaded(duel(), blow, evade)
    assert gained(fight) == gain
    if gain:
        fight.do("forgo")
    assert (fight.waiting_for[1] in ("damage", "location")) == lands


def test_an_evade_that_succeeds_but_loses_stops_nothing():
    assert evaded(duel(), 31, 30).roll(damage=6, location=CHEST).hit_points("Bo", "chest") == 1


def test_it_forfeits_the_attack_of_the_next_turn_only():
    fight = evaded(duel(), 30, 31)
    assert (fight["Bo"].actions, fight["Bo"].is_prone, fight["Bo"].base.corner) == (1, False, (6, 5))
    assert fight.refusal("attack").rule == fight.refusal("grapple").rule == "evade"
    assert miss(fight.do("hold")).offers("attack", target="Ada")


def test_the_forfeit_carries_into_the_next_round():
    fight = evaded(miss(miss(duel())), 30, 31).do("hold")
    assert (fight.state.round, fight.waiting_for) == (2, ("Bo", "turn"))
    assert fight.refusal("attack").rule == "evade"


def test_an_aborted_evade_costs_the_action_but_not_the_attack():
    fight = attack(duel(), "evade").roll(attack=FAILURE).do("abort-evade")
    assert (fight.waiting_for, fight["Bo"].actions) == (("Bo", "turn"), 1)
    assert fight.offers("attack")


def test_aborting_against_a_hit_is_no_defence():
    assert gained(attack(duel(), "evade").roll(attack=SUCCESS).do("abort-evade")) == ("Ada", 1)


def test_a_fumbled_evade_takes_the_most_and_rolls_on_the_table():
    fight = evaded(duel({"stats": {"STR": 15}}, {"armour": {"chest": 4}}), SUCCESS, FUMBLE).do("forgo")
    assert fight.roll(location=CHEST).hit_points("Bo", "chest") == 7 - (8 + 2 - 4)
    assert fight.waiting_for == ("Bo", "fumble")


def test_not_when_prone():
    assert duel(bo={"prone": True}).do("attack").refusal("evade").rule == "evade"


def test_not_with_nowhere_to_go():
    niche = ground("#", (6, 4), (7, 4), (7, 5), (7, 6), (6, 6))
    assert duel(rows=niche).do("attack").refusal("evade").rule == "evade"


@pytest.mark.parametrize(("shape", "expected"), [("upright", 50), ("long", 70)])
def test_four_legs_may_use_athletics(shape, expected):
    assert skill(evaded(duel(bo={"shape": shape, "skills": {"athletics": 70}})), "Bo") == expected


@pytest.mark.parametrize("verb", ["grapple", "leap"])
def test_an_evade_of_a_grapple_or_a_leap_may_be_aborted_too(verb):
    fight = duel().do(verb).do("evade").roll(attack=90).do("abort-evade")
    assert (fight.waiting_for, fight["Bo"].actions) == (("Bo", "turn"), 1)
    assert fight.offers("attack")
