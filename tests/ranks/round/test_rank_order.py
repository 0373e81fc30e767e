"""The phases of a round, strike ranks, and the two actions."""

import pytest

from tests.ranks.table import MISS, Bout, fighter, says

HIT = says("attack", "Grub")
HIT_BACK = says("attack", "Ada")
ARMED = {"weapons": ["broadsword", "buckler"], "skills": {"dodge": 40}}


def duel(grub=None, options=None, **ada):
    return Bout(fighter("Ada", 2, 2, **ada), fighter("Grub", 3, 2, **grub or {}), options=options or {})


def guards(bout, name="Ada"):
    return [guard.using or guard.kind for guard in bout[name].guards]


def test_the_least_intelligent_declare_first_and_then_the_clumsiest():
    bout = Bout(fighter("Ada", 2, 2, INT=15), fighter("Bo", 2, 9, DEX=14), fighter("Grub", 9, 2, DEX=9))
    order = []
    for _ in range(3):
        order.append(bout.asked.figure)
        bout.do("defend")
    assert order == ["Grub", "Bo", "Ada"]
    assert bout.state.round == 2


def test_one_who_yields_is_not_waited_for():
    bout = Bout(fighter("Bo", 2, 9, "Red"), fighter("Ada", 2, 2, "Red"), fighter("Grub", 3, 2))
    bout.do("yield").declare(Ada=HIT)
    assert (bout.rank, bout.state.whose_turn) == (7, None)


@pytest.mark.parametrize(
    ("dex", "siz", "weapon", "rank"),
    [
        (9, 9, "dagger", 4 + 3 + 3),
        (10, 10, "broadsword", 3 + 2 + 2),
        (15, 15, "broadsword", 3 + 2 + 2),
        (16, 16, "greatsword", 2 + 1 + 1),
        (19, 19, "greatsword", 2 + 1 + 1),
        (20, 20, "pike", 1),
    ],
)
def test_a_blow_lands_on_the_sum_of_three_ranks(dex, siz, weapon, rank):
    bout = duel(DEX=dex, SIZ=siz, weapons=[weapon]).declare(Ada=HIT)
    assert (bout.rank, bout.waiting_for) == (rank, ("Ada", "attack"))


@pytest.mark.parametrize(
    ("points", "slower"), [(18, 0), (17.5, 1), (12, 1), (11.5, 2), (6, 2), (5.5, 3), (0, 3), (-1, 4)]
)
def test_what_is_left_of_24_fatigue_points_gives_the_enc_rank(points, slower):
    bout = duel(DEX=20, enc=24 - 1.5 - points).declare(Ada=HIT)
    assert bout.rank == 1 + 2 + 2 + slower
    assert ("encumbrance" in bout.applied) == bool(slower)


def test_the_enc_rank_slows_shots_spells_and_setting_off():
    laden = {"enc": 8, "weapons": ["self bow"], "spells": ["protection 1"]}
    bout = Bout(
        *(fighter(name, 2, y, "Red", **laden) for name, y in (("A", 2), ("B", 4), ("C", 6))), fighter("Grub", 15, 2)
    )
    bout.declare(A=says("shoot", "Grub"), B=says("cast", "B"), C=says("move", to=(3, 6)))
    assert (bout.rank, bout.waiting_for) == (4, ("A", "attack"))
    assert bout.ranks_of("Moved", "C") == [4]
    assert bout.due("B") == [(3 + 3 + 1 + 1, "cast")]


@pytest.mark.parametrize(("tiring", "second_blow"), [(False, 7), (True, 8)])
def test_only_with_the_option_does_melee_cost_fatigue_points(tiring, second_blow):
    bout = duel(enc=4.5, options={"tiring": tiring}).declare(Ada=HIT).finish_round().declare(Ada=HIT)
    assert bout.ranks_of("Attacked", "Ada") == [7, second_blow]


def test_fatigue_below_zero_comes_off_skills_and_ends_in_collapse():
    bout = duel(DEX=20, enc=24 + 23 - 1.5, options={"tiring": True}).declare(Ada=HIT).roll(attack=MISS)
    assert sum(one.amount for one in bout.last_test("Ada").modifiers) == -23
    assert bout.finish_round()["Ada"].out


def test_the_higher_dex_strikes_first_and_may_forestall():
    bout = duel({"DEX": 12}).declare(Ada=HIT, Grub=HIT_BACK)
    assert bout.waiting_for == ("Grub", "attack")
    bout.roll(attack=40, parry=MISS, damage=4, location=20).finish_round()
    assert bout.ranks_of("Attacked", "Ada") == []
    assert "simultaneous" not in bout.applied


def test_equals_fell_each_other():
    bout = duel().declare(Ada=HIT, Grub=HIT_BACK).roll(attack=40, parry=MISS, damage=4, location=20)
    bout.roll(attack=40, parry=MISS, damage=4, location=20)
    assert (bout["Ada"].out, bout["Grub"].out) == ("unconscious", "unconscious")
    assert "simultaneous" in bout.applied


def test_a_blow_does_not_forestall_the_spell_of_an_equal():
    bout = duel({"spells": ["protection 1"]}).declare(Ada=HIT, Grub=says("cast", "Grub"))
    assert (bout.rank, bout.waiting_for[0]) == (7, "Grub")


@pytest.mark.parametrize(
    ("intent", "kept"),
    [
        (HIT, ["buckler"]),
        ([says("guard", using="broadsword"), HIT], ["broadsword"]),
        ([says("guard", choice="dodge"), HIT], ["dodge"]),
        (says("defend", choice="parry twice"), ["buckler", "broadsword"]),
        (says("defend", choice="parry and dodge"), ["buckler", "dodge"]),
        (says("defend", choice="dodge all"), ["dodge all"]),
    ],
)
def test_the_choices_with_sword_and_shield(intent, kept):
    assert guards(duel(**ARMED).declare(Ada=intent, Grub=HIT_BACK)) == kept


def mobbed(intent, **ada):
    foes = fighter("Grub", 3, 2, "Blue", DEX=12), fighter("Snag", 3, 3, "Blue")
    return Bout(fighter("Ada", 2, 2, **ada), *foes).declare(Ada=intent, Grub=HIT_BACK, Snag=HIT_BACK)


def test_one_weapon_parries_once():
    bout = mobbed(says("defend")).do("parry").finish_round()
    assert len(bout.ranks_of("Tested", "Ada", purpose="parry")) == 1


@pytest.mark.parametrize(("choice", "dodges"), [("parry and dodge", 1), ("dodge all", 2)])
def test_only_one_who_does_nothing_else_dodges_several_foes(choice, dodges):
    bout = mobbed(says("defend", choice=choice), skills={"dodge": 40})
    if bout.waiting_for == ("Ada", "defence"):
        bout.do("dodge")
    assert len(bout.finish_round().ranks_of("Tested", "Ada", purpose="dodge")) == dodges


def test_two_weapons_strike_on_the_first_rank_and_on_the_sum_and_leave_no_parry():
    bout = duel(DEX=20, SIZ=19, weapons=["broadsword", "dagger"]).declare(Ada=says("two-weapons", using="broadsword"))
    assert guards(bout) == []
    assert bout.finish_round().ranks_of("Attacked", "Ada") == [4, 4 + 5]


def test_two_attacks_need_two_weapons():
    assert not duel(DEX=20, SIZ=20).offers("two-weapons")
    assert duel(weapons=["broadsword", "dagger"]).offers("two-weapons")


@pytest.mark.parametrize(("weapon", "ranks"), [("broadsword", [6, 6 + 6 - 2]), ("greatsword", [5, 5 + 6 - 1])])
def test_a_split_attack_comes_again_six_ranks_less_the_weapons_later(weapon, ranks):
    bout = duel(DEX=16, weapons=[weapon], skills={"combat": 100}).declare(Ada=says("split"))
    assert guards(bout) == [weapon]
    assert bout.finish_round().ranks_of("Attacked", "Ada") == ranks


def test_a_slow_master_has_no_time_to_split():
    assert duel(skills={"combat": 100}).refusal("split").rule == "over-100"
    assert not duel(DEX=16, skills={"combat": 99}).offers("split")


@pytest.mark.parametrize(("wait", "ranks"), [(1, [8]), (3, [10]), (4, [])])
def test_an_aimed_blow_waits_a_d6_and_never_carries_over(wait, ranks):
    bout = duel().declare(Ada=[says("aim", choice="head"), wait])
    if ranks:
        bout.finish_round()
    assert bout.ranks_of("Attacked", "Ada") == ranks
    assert (bout.waiting_for, bout.due("Ada")) == (("Ada", "intent"), [])


def test_there_is_no_aiming_when_drawing_leaves_no_rank_for_it():
    bout = duel(weapons=[], spare=["broadsword"]).do("draw")
    assert bout.refusal("aim").rule == "aimed-blow"


def test_an_unaware_figure_does_nothing_until_it_is_attacked():
    bout = duel({"unaware": True, "facing": "east"}).declare(Ada=HIT).roll(attack=MISS)
    assert {one.rule: one.amount for one in bout.last_test("Ada").modifiers} == {"surprise": 20, "blind-side": 10}
    assert bout.ranks_of("Declared", "Grub") == []
    assert "unaware" not in bout["Grub"].conditions


def test_one_who_wakes_in_the_round_may_change_action_and_is_surprised():
    bout = Bout(fighter("Ada", 2, 2, weapons=["self bow"]), fighter("Grub", 9, 2, unaware=True, facing="east"))
    bout.declare(Ada=says("shoot")).roll(attack=MISS)
    assert (bout.rank, bout.waiting_for) == (3, ("Grub", "change"))
    bout.do("defend").roll(attack=MISS)
    assert [(one.rule, one.amount) for one in bout.last_test("Ada").modifiers] == [("surprise", 10)]


def test_an_attack_from_hiding_surprises_and_gives_the_attacker_away():
    bout = duel(hidden=True, grub={"facing": "west"}).declare(Ada=HIT).roll(attack=MISS)
    assert [(one.rule, one.amount) for one in bout.last_test("Ada").modifiers] == [("surprise", 10)]
    assert not bout["Ada"].hidden


@pytest.mark.parametrize(("roll", "stays_hidden"), [(25, False), (26, True)])
def test_a_hider_is_looked_for_as_the_round_ends(roll, stays_hidden):
    bout = Bout(fighter("Ada", 2, 2, hidden=True), fighter("Grub", 9, 2, facing="west")).declare()
    assert bout.roll(perception=roll)["Ada"].hidden == stays_hidden


def test_blood_is_lost_only_when_the_ranks_have_been_counted_through():
    bout = duel({"CON": 18}).declare(Ada=HIT).roll(attack=40, parry=MISS, damage=4, location=10)
    assert (bout.rank, bout.waiting_for, bout["Grub"].total) == (10, ("Grub", "bleeding"), 15 - 5)
    assert (bout.roll(bleeding=91)["Grub"].total, "bookkeeping" in bout.applied) == (15 - 5 - 1, True)


def test_within_a_rank_everyone_moves_before_anyone_attacks():
    bout = Bout(fighter("Ada", 2, 2, DEX=15, weapons=["self bow"]), fighter("Grub", 12, 2))
    bout.declare(Ada=says("shoot"), Grub=says("move", to=(11, 2)))
    assert (bout.rank, bout.waiting_for, bout["Grub"].base.corner) == (3, ("Ada", "attack"), (11, 2))
