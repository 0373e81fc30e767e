import pytest

from tests.ranks.blows.duels import BIG, CHEST, FUMBLE, HEAD, MISS, Duel, armed, chance, duel, events, swing, wounds
from tests.ranks.table import fighter, says

KITTED = armed("broadsword", "heater", armour="soft leather", skills={"dodge": 50}, STR=12, CON=18)
FRIEND = [fighter("Cy", 5, 6, "Ada", **BIG)]


def fumbled(roll, ada=KITTED, deed=None, others=(), **rolls):
    return duel(ada, deed=deed, others=others).roll(attack=FUMBLE, fumble=roll, **rolls)


def kicks(roll, others=(), **rolls):
    return fumbled(roll, armed(), says("attack", "Bo", using="kick"), others, **rolls)


def shoots(roll, others=(), **rolls):
    bout = Duel(fighter("Ada", 5, 5, weapons=["self bow"], DEX=9), fighter("Bo", 15, 5), *others)
    return bout.declare(Ada=says("shoot", "Bo")).roll(attack=FUMBLE, fumble=roll, **rolls)


def suffered(bout):
    """Each condition that Ada was given, and its rounds counting this one."""
    return {event.condition: event.count for event in reversed(events(bout, "ConditionChanged", "Ada"))}


SPRAWLED = {"prone": 1, "parry lost": 1, "floored": 3}


# Ada has made her attack, so it is next round's that she loses; her parry is still to come in this one.
@pytest.mark.parametrize(
    ("span", "rolls", "expected"),
    [
        ((1, 5), {}, {"parry lost": 1}),
        ((6, 10), {}, {"attack lost": 2}),
        ((11, 15), {}, {"attack lost": 2, "parry lost": 1}),
        ((16, 20), {}, {"attack lost": 2, "parry lost": 1, "dodge lost": 2}),
        ((21, 25), {"rounds": 3}, {"attack lost": 4}),
        ((26, 30), {"rounds": 2}, {"attack lost": 3, "parry lost": 2}),
        ((31, 35), {}, {}),
        ((36, 40), {}, {"attack lost": 2}),
        ((41, 45), {"location": HEAD}, {}),
        ((46, 50), {"location": HEAD}, {"attack lost": 2, "parry lost": 1}),
        ((51, 55), {"rounds": 3}, SPRAWLED),
        ((56, 60), {"rounds": 50}, {"limping": 51}),
        ((61, 63), {"rounds": [3, 5]}, SPRAWLED | {"limping": 6}),
        ((64, 67), {"rounds": 3}, {"hampered": 3}),
        ((68, 70), {"rounds": 6}, {"half blind": 6}),
        ((71, 72), {"rounds": 6}, {"blind": 6}),
        ((73, 74), {}, {"exposed": 2}),
        ((75, 78), {"rounds": 3}, {"grabbing": 3}),
        ((79, 82), {"distance": 6, "direction": 1}, {}),
        ((83, 86), {}, {}),
    ],
)
def test_the_melee_table(span, rolls, expected):
    for roll in span:
        bout = fumbled(roll, **rolls)
        assert (suffered(bout), bout.state.round) == (expected, 2)
        assert bool(bout["Ada"].item("heater")) != (31 <= roll <= 40)
        assert bout["Ada"].worn[6].points != (41 <= roll <= 50)
        assert bool(bout["Ada"].item("broadsword")) != (roll >= 75)
        away = [max(abs(one.at[0] - 5), abs(one.at[1] - 5)) for one in bout.state.dropped]
        assert away == [0] * (31 <= roll <= 40 or 75 <= roll <= 78) + [3] * (79 <= roll <= 82)


@pytest.mark.parametrize(
    ("span", "rolls", "victim", "damage"),
    [
        ((87, 89), {"damage": 3}, "Cy", 4),
        ((90, 91), {}, "Cy", 9),
        ((92,), {}, "Cy", 9),
        ((93, 95), {"damage": 3}, "Ada", 3),
        ((96, 97), {}, "Ada", 8),
        ((98,), {}, "Ada", 9),
    ],
)
def test_wild_blows(span, rolls, victim, damage):
    for roll in span:
        bout = fumbled(roll, others=FRIEND, **rolls, location=CHEST)
        assert wounds(bout, victim) == [("chest", damage)]
        assert ("critical-hit" in bout.applied) == (roll in (92, 98))


def test_with_no_friend_in_reach_a_wild_blow_hits_its_maker():
    assert wounds(fumbled(87, damage=3, location=CHEST), "Ada") == [("chest", 3)]


def test_99_is_two_more_rolls_and_00_three_and_their_losses_add_up():
    assert fumbled([99, 6, 6])["Ada"].conditions == {"attack lost": 2}
    assert fumbled([100, 6, 6, 6])["Ada"].conditions == {"attack lost": 3}


def test_a_lost_attack_is_lost_for_one_round():
    bout = fumbled(6)
    assert bout.refusal("attack").rule == "fumble"
    assert bout.declare().offers("attack")


@pytest.mark.parametrize(("roll", "skill"), [(64, 25), (68, 0), (71, -25)])
def test_spoilt_sight_does_not_clear_in_melee(roll, skill):
    assert chance(swing(fumbled(roll, rounds=1).declare()).roll(attack=MISS), "Ada") == skill


def test_it_clears_in_a_free_round():
    bout = fumbled(64, rounds=1).declare(Ada=says("disengage")).play_out()
    assert "hampered" in bout["Ada"].conditions
    bout.declare(Ada=says("move", to=(1, 5))).play_out()
    assert "hampered" not in bout["Ada"].conditions


def test_foes_gain_25_on_one_who_is_off_guard():
    bout = fumbled(73).declare(Bo=says("attack", "Ada")).until("Bo", "attack").roll(attack=MISS)
    assert chance(bout, "Bo") == 75


def test_rising_and_regaining_a_weapon_take_their_rounds():
    for roll, verb in ((51, "stand"), (75, "pick-up")):
        bout = fumbled(roll, rounds=2)
        assert not bout.offers(verb)
        assert bout.declare().offers(verb)


@pytest.mark.parametrize(
    ("roll", "rolls", "damage"), [(87, {"damage": 2}, 1), (92, {"damage": 2}, 1), (93, {}, 7), (95, {}, 7)]
)
def test_a_fumbled_parry_may_make_a_miss_hit(roll, rolls, damage):
    bout = duel(bo=armed("heater", hide=2)).roll(attack=MISS, parry=FUMBLE, fumble=roll, **rolls, location=CHEST)
    assert wounds(bout) == [("chest", damage)]


def test_or_hit_critically_but_otherwise_leaves_the_attack_as_it_was():
    bout = duel(bo=armed("heater", hide=2)).roll(attack=MISS, parry=FUMBLE, fumble=96, location=CHEST)
    assert wounds(bout) == [("chest", 9)]
    assert not wounds(duel(bo=armed("heater")).roll(attack=MISS, parry=FUMBLE, fumble=1))


@pytest.mark.parametrize(
    ("span", "rolls", "expected", "bow"),
    [
        ((1, 15), {}, {"attack lost": 2}, 5),
        ((16, 25), {"rounds": 3}, {"idle": 4}, 5),
        ((26, 40), {}, {"prone": 1}, 5),
        ((41, 55), {"rounds": 3}, {"dazzled": 4}, 5),
        ((56, 65), {"distance": 1}, {}, "dropped"),
        ((66, 80), {"damage": 2}, {}, 3),
        ((81, 85), {}, {}, "broken"),
        ((86, 90), {"distance": 1}, {}, "dropped"),
        ((91, 95), {"damage": 2}, {}, 3),
        ((96, 98), {}, {}, "broken"),
    ],
)
def test_the_missile_table_with_no_friend_to_hit(span, rolls, expected, bow):
    for roll in span:
        bout = shoots(roll, **rolls)
        item = bout["Ada"].item("self bow")
        assert suffered(bout) == expected
        assert (item.armour if item else "dropped" if bout.state.dropped else "broken") == bow


@pytest.mark.parametrize(("roll", "rolls", "damage"), [(86, {"damage": 2}, 3), (91, {"damage": 2}, 4), (96, {}, 7)])
def test_a_wild_shot_hits_the_nearest_friend(roll, rolls, damage):
    bout = shoots(roll, [*FRIEND, fighter("Di", 1, 1, "Ada")], **rolls, location=11)
    assert wounds(bout, "Cy") == [("chest", damage)]


@pytest.mark.parametrize(
    ("span", "rolls", "expected", "hurt"),
    [
        ((1, 25), {}, {"idle": 2}, 0),
        ((26, 30), {"rounds": 3}, {"idle": 4}, 0),
        ((31, 50), {}, {"prone": 1}, 0),
        ((51, 60), {}, {"prone": 1, "lamed": 1}, 0),
        ((61, 75), {"rounds": 3}, {"dazzled": 4}, 0),
        ((76, 85, 86, 90, 91, 94), {}, {}, 1),
        ((95, 98), {"damage": 3}, {}, 3),
    ],
)
def test_the_unarmed_table_with_no_friend_to_hit(span, rolls, expected, hurt):
    for roll in span:
        bout = kicks(roll, **rolls)
        assert (suffered(bout), wounds(bout, "Ada")) == (expected, [("right leg", hurt)] * bool(hurt))


@pytest.mark.parametrize("roll", [86, 94])
def test_a_wild_kick_hits_a_friend(roll):
    assert wounds(kicks(roll, FRIEND, damage=2, location=CHEST), "Cy") == [("chest", 2)]
