"""Acting and then moving, a manoeuvre with an attack, and a shot beside a blow."""

import pytest

from tests.ranks.table import MISS, Bout, fighter, says

THEN_MOVE, PAIR, SHOOT = says("then-move"), says("pair"), says("shoot")
DOOR = {"walls": [[3, 0, 3, 2], [3, 3, 3, 12]], "doors": [{"at": [3, 2, 3, 3]}]}


def test_an_archer_shoots_once_and_then_moves_for_the_ranks_that_are_left():
    bout = Bout(fighter("Ada", 2, 2, weapons=["self bow"]), fighter("Grub", 19, 9)).declare(Ada=[THEN_MOVE, SHOOT])
    bout.until("Ada", "onward")
    assert (bout.rank, max(bout.stops().values())) == (3, 20)  # of the 21 m in ranks 4 to 10
    bout.do("move", to=(5, 2))
    assert (bout.ranks_of("Attacked"), bout.ranks_of("Moved")) == ([3], [4, 5, 5])
    assert "changing-action" not in bout.applied


def test_a_door_can_be_opened_and_gone_through():
    bout = Bout(fighter("Ada", 2, 2), fighter("Grub", 19, 9), map=DOOR).declare(Ada=[THEN_MOVE, says("use-door")])
    assert bout.do("move", to=(6, 2))["Ada"].base.corner == (6, 2)
    assert bout.ranks_of("Moved")[0] == 3 + 3 + 1


def swing_and_move_on():
    foes = fighter("Grub", 3, 2, "Blue", weapons=[]), fighter("Snag", 19, 9, "Blue")
    return Bout(fighter("Ada", 2, 2), *foes).declare(Ada=[THEN_MOVE, says("attack", "Grub")])


def test_one_who_fells_its_foe_may_move_on():
    assert swing_and_move_on().roll(attack=40, damage=4, location=20).waiting_for == ("Ada", "onward")


def test_one_who_is_still_in_melee_may_not():
    bout = swing_and_move_on().roll(attack=MISS)
    assert (bout.state.round, bout["Ada"].base.corner) == (2, (2, 2))


@pytest.mark.parametrize("rules", ["ranks", "modern"])
def test_a_manoeuvre_puts_off_the_blow_after_it_by_its_three_ranks(rules):
    bout = Bout(fighter("Ada", 2, 2, prone=True), fighter("Grub", 3, 2, weapons=[]), rules=rules)
    bout.declare(Ada=[PAIR, says("stand"), says("attack")]).roll(attack=MISS)
    assert (bout.ranks_of("Performed"), bout.ranks_of("Attacked")) == ([3 + 3], [7 + 3])
    assert not bout.last_test("Ada").modifiers


def test_a_manoeuvre_that_needs_a_roll_and_an_attack_are_both_actions():
    bout = Bout(fighter("Ada", 2, 2), fighter("Grub", 3, 2), rules="modern")
    bout.declare(Ada=[PAIR, says("attack"), says("search")])
    assert not bout["Ada"].guards
    assert (bout.finish_round().ranks_of("Attacked"), bout.ranks_of("Performed")) == ([7], [7 + 3])


def gun_and_sword():
    return Bout(fighter("Ada", 2, 2, weapons=["broadsword", "medium pistol"]), fighter("Grub", 3, 2), rules="modern")


def test_a_shot_costs_no_action_so_it_goes_with_a_blow_and_a_parry():
    bout = gun_and_sword().declare(Ada=[PAIR, SHOOT, says("attack", using="broadsword")])
    assert [guard.using for guard in bout["Ada"].guards] == ["broadsword"]
    bout.finish_round()
    assert bout.ranks_of("Attacked", using="medium pistol") == [3]
    assert bout.ranks_of("Attacked", using="broadsword") == [3 + 7]


def test_the_forecast_is_for_the_second_deed():
    facts = gun_and_sword().do(**PAIR).do(**SHOOT).forecast("attack", using="broadsword").facts
    assert {fact.label: fact.value for fact in facts}["Lands on"] == "rank 10"


def test_the_second_deed_is_of_another_kind_or_nothing():
    bout = gun_and_sword().do(**PAIR).do(**SHOOT)
    assert bout.refusal("shoot").rule == bout.refusal("defend").rule == "two-deeds"
    assert bout.do("wait").due("Ada") == [(3, "shoot")]


def test_an_opportunity_attack_leaves_a_declared_shot():
    ada = fighter("Ada", 2, 2, DEX=5, weapons=["broadsword", "medium pistol"])
    bout = Bout(ada, fighter("Grub", 6, 2), rules="modern", lets_arrivals_pass=False)
    bout.declare(Ada=[says("steady", choice="4"), SHOOT], Grub=says("move", via=[(5, 1), (5, 2), (4, 2)], to=(3, 2)))
    bout.until("Ada", "opportunity").do("opportunity").finish_round()
    assert bout.ranks_of("Attacked", "Ada", manner="shoot") == [5 + 4]
