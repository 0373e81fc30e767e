"""No order of declaring, change of action or carrying over gets round a limit."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.engine.questions import Answer
from game.rules.ranks.model.state import Guard, Task
from tests.ranks.invariants import check, check_history
from tests.ranks.table import MISS, Bout, fighter, says

HIT, HIT_BACK = says("attack", "Grub"), says("attack", "Ada")
BOW = {"weapons": ["self bow"]}
PAUSING = {"options": {"every_rank": True}}


def apart(x=3, ada=None, grub=None, **keys):
    return Bout(fighter("Ada", 2, 2, **ada or {}), fighter("Grub", x, 2, **grub or {}), **keys)


def think_again(bout):
    return bout.until("Ada", "pause").do("reconsider", target="Ada")


def test_a_charger_on_foot_cannot_change_to_a_parry_afterwards():
    bout = apart(7, **PAUSING).declare(Ada=says("charge")).until("Ada", "attack").roll(attack=MISS, parry=MISS)
    assert think_again(bout).do("defend")["Ada"].guards == ()


def test_one_who_has_dodged_a_missile_can_do_nothing_else_that_round():
    bout = apart(12, {"skills": {"dodge": 40}}, BOW, **PAUSING)
    bout.declare(Ada=says("dodge-missiles"), Grub=says("shoot")).until("Grub", "attack").roll(attack=40, dodge=30)
    assert (think_again(bout).waiting_for, bout["Ada"].intent.deed.verb) == (("Grub", "pause"), "dodge-missiles")


def test_a_condition_does_not_hurry_the_next_arrow():
    foes = fighter("Grub", 12, 2, "Blue"), fighter("Snag", 12, 6, "Blue", DEX=20)
    bout = Bout(fighter("Ada", 2, 2, DEX=20, **BOW), *foes)
    bout.declare(Ada=[says("if", choice="sight"), says("shoot", "Grub")], Snag=says("move", to=(11, 6)))
    assert bout.finish_round().ranks_of("Attacked", "Ada", target="Snag") == [1 + 3 + 1 + 1, 6 + 3 + 1]


def test_one_who_stands_in_reach_all_along_meets_no_condition():
    bout = Bout(fighter("Ada", 2, 2), fighter("Grub", 3, 2, "Blue"), fighter("Snag", 3, 3, "Blue", DEX=20))
    bout.declare(Ada=[says("if", choice="reach"), HIT], Snag=HIT_BACK).finish_round()
    assert bout.ranks_of("Attacked", "Ada", target="Grub") == [7]


def test_preparing_leaves_no_time_to_walk_or_draw():
    assert apart(12, BOW).do("advance", to=(3, 2)).refusal("prepare").rule == "prepared-attack"
    assert apart(12, {"spare": ["self bow"]}).do("draw").refusal("prepare").rule == "prepared-attack"


def test_nor_to_strike_at_a_passer():
    def passed(deed):
        bout = Bout(fighter("Ada", 3, 2), fighter("Grub", 5, 3, **BOW))
        return bout.declare(Ada=says("move", via=[(4, 2), (5, 2)], to=(6, 2)), Grub=deed)

    assert passed(says("defend")).waiting_for == ("Grub", "opportunity")
    assert passed(says("prepare")).state.round == 2


def test_one_who_has_stepped_out_of_melee_cannot_set_a_spear():
    step = says("step", squares=[(1, 2)])
    bout = apart(3, {"weapons": ["long spear"]}).declare(Ada=[step, says("defend")]).do(**step).do("stand-fast")
    assert bout.refusal("set-spear").rule == "set-spear"


def test_a_newly_drawn_gun_has_to_be_braced_afresh():
    ada = {"weapons": ["medium pistol"], "spare": ["heavy revolver"], "prone": True}
    bout = apart(12, ada, rules="modern").declare(Ada=[says("brace"), says("shoot")]).finish_round()
    bout.declare(Ada=[says("brace"), says("draw"), says("shoot")])
    assert bout.ranks_of("Attacked", "Ada", using="heavy revolver") == [5 + 3 + 3]


def test_aim_and_bracing_are_left_off_a_deed_that_is_no_shot():
    bout = apart(12, {"weapons": ["medium pistol"], "prone": True}, rules="modern")
    intent = bout.do("brace").do("steady").do("defend")["Ada"].intent
    assert (intent.steady, intent.braced, "braced" in bout["Ada"].conditions) == (0, False, False)


def test_leaving_the_field_does_not_escape_a_parting_blow():
    figures = fighter("Ada", 0, 2, "Red"), fighter("Bo", 9, 9, "Red"), fighter("Grub", 1, 2, "Blue", DEX=16)
    bout = Bout(*figures, sides=[{"name": "Red", "exit": [0, 0, 1, 12]}, {"name": "Blue"}])
    bout.declare(Ada=says("disengage")).declare(Ada=says("leave")).roll(attack=MISS)
    assert (bout.ranks_of("Attacked", manner="parting"), bout["Ada"].out) == ([1], "escaped")


def test_disengaging_can_be_given_up_by_changing_action():
    bout = think_again(apart(3, {"DEX": 20}, **PAUSING).declare(Ada=says("disengage"))).do("attack")
    assert bout.finish_round().ranks_of("Attacked", "Ada") == [5 + 3]
    assert "disengaging" not in bout["Ada"].conditions


def test_a_pursuer_who_is_pressed_by_someone_else_is_offered_a_change():
    bout = Bout(fighter("Ada", 2, 2, DEX=9), fighter("Grub", 19, 2, "Blue"), fighter("Snag", 2, 4, "Blue", DEX=20))
    bout.declare(Ada=HIT, Snag=says("close", "Ada")).do("stand-fast")
    assert (bout.rank, bout.waiting_for) == (2, ("Ada", "change"))


def test_the_blow_after_a_leap_carries_over_with_a_parry_beside_it():
    bout = apart(3, {"enc": 20}).declare(Ada=says("leap")).roll(jump=MISS)
    assert bout.due("Ada") == [(3 + 3 + 2 + 2 + 1 - 10, "attack")]
    assert [guard.using for guard in bout.declare()["Ada"].guards] == ["broadsword"]


def test_a_weapon_still_being_drawn_parries_in_the_next_round():
    bout = apart(3, {"weapons": [], "spare": ["heater"]}, **PAUSING).declare()
    while bout.rank < 8:
        bout.do("carry-on")
    think_again(bout).do("draw").do("defend").finish_round()
    assert bout.due("Ada") == [(8 + 3 - 10, "draw")]
    assert [guard.using for guard in bout.declare()["Ada"].guards] == ["heater"]


def test_a_fumbled_leap_cannot_be_dodged():
    bout = apart(3, {"skills": {"dodge": 90}}).declare(Ada=says("leap", choice="dodge"), Grub=HIT_BACK)
    assert bout.roll(jump=100, attack=MISS, damage=1, location=12)["Ada"].total == 10


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"guards": (Guard("parry", "broadsword"), Guard("dodge"))}, "more than two actions"),
        ({"guards": (Guard("dodge all"),)}, "nothing but dodge"),
        ({"spent": ("attack:broadsword",)}, "a weapon twice"),
        ({"done": (Task(3, Answer("move")),) * 2}, "twice on a rank"),
    ],
)
def test_the_checker_catches_overspending(changes, complaint):
    state = apart().do(**HIT).state
    check(state)
    state.figures["Ada"] = replace(state.figures["Ada"], **changes)
    with pytest.raises(AssertionError, match=complaint):
        check(state)


@pytest.mark.parametrize(
    ("slower", "complaint"), [({"move": 1}, "m too soon"), ({"DEX": 9}, "set off"), ({"SIZ": 9}, "struck on")]
)
def test_and_a_history_that_a_slower_figure_could_not_have_had(slower, complaint):
    battle, other = apart(6).declare(Ada=HIT).battle, apart(6, slower).battle
    check_history(battle)
    with pytest.raises(AssertionError, match=complaint):
        check_history(SimpleNamespace(scenario=other.scenario, history=battle.history))
