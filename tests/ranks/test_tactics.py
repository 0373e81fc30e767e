"""Small positions with one sensible answer, put to the computer."""

import pytest

from game import Battle, computer
from game.bot.simulation import play_out
from game.engine.dice import Roll
from game.engine.questions import Question
from game.rules.ranks.play.intents.verbs import DRAFT_VERBS
from game.rules.ranks.tactics.values import fighter_value
from tests.ranks.table import MISS, Bout, fighter, says
from tests.table import FIELD, scenario

WALL = {"walls": [[10, 0, 10, 9]]}  # with a way round at the south end
BOTH_EDITIONS = pytest.mark.parametrize("rules", ["ranks", "modern"])


@pytest.fixture(params=["quick", "strong"])
def level(request):
    return request.param


def ada(x, y, **keys):
    """The computer's figure. It is the cleverest, so it declares last."""
    return fighter("Ada", x, y, "Red", **{"INT": 18} | keys)


def foe(name, x, y, **keys):
    return fighter(name, x, y, "Blue", **keys)


def sides(**red):
    return [{"name": "Red"} | red, {"name": "Blue"}]


def decided(bout, level="quick", **intents):
    """Ada's whole intent. The others declare first, and only defend unless they are told otherwise."""
    while bout.asked.figure != "Ada":
        steps = intents.get(bout.asked.figure, says("defend"))
        for step in steps if isinstance(steps, list) else [steps]:
            bout.do(**step)
    player = computer(level, bout.battle)
    while (answer := player.decide(bout.view, bout.asked)).verb in DRAFT_VERBS:
        bout.battle.answer(answer)
    draft = bout["Ada"].draft
    bout.battle.answer(answer)
    return answer, draft


def played(*figures, **keys):
    """Red is the computer. Blue only ever defends."""
    battle = Battle(scenario(*figures, **keys), seed=1)
    while isinstance(play_out(battle, {"Red": computer("quick", battle)}).question, Question):
        answers = battle.question.answers
        battle.answer(next((one for one in answers if one.verb == "defend"), answers[0]))
    return battle


@BOTH_EDITIONS
def test_strikes_the_bare_foe_and_not_the_one_in_plate(rules, level):
    bout = Bout(ada(5, 5, facing="east"), foe("Tin", 6, 4, armour=12), foe("Bare", 6, 6), rules=rules)
    deed, _ = decided(bout, level)
    assert (deed.target, deed.using) == ("Bare", "broadsword")


@pytest.mark.parametrize(("its", "verb"), [(says("defend"), "charge"), (says("attack", "Ada"), "attack")])
def test_does_not_charge_one_who_will_meet_it_before_it_has_its_run_up(its, verb):
    """Bull sets off on rank 2 and Ada on rank 3, so they meet before her third rank of running."""
    bout = Bout(ada(3, 5, SIZ=16), foe("Bull", 11, 5, DEX=17))
    assert decided(bout, Bull=its)[0].verb == verb


def test_sets_its_spear_against_a_charge():
    bout = Bout(ada(3, 5, weapons=["long spear"]), foe("Bull", 10, 5))
    assert decided(bout, Bull=says("charge", "Ada"))[0].verb == "set-spear"


def test_charges_an_archer_across_open_ground():
    bout = Bout(ada(3, 5), foe("Fletch", 10, 5, weapons=["long bow"]))
    assert decided(bout, Fletch=says("shoot", "Ada"))[0].verb == "charge"


def test_an_archer_shoots_from_afar_and_draws_a_blade_in_melee(level):
    archer = ada(3, 5, weapons=["long bow"], spare=["shortsword"])
    assert decided(Bout(archer, foe("Far", 18, 5)), level)[0].verb == "shoot"
    assert decided(Bout(archer, foe("Near", 4, 5)), level)[1].draws == "shortsword"


def test_casts_a_spell_when_it_has_no_better_weapon():
    bout = Bout(ada(2, 5, weapons=[], spells=["demoralise"], POW=18), foe("Grub", 18, 5))
    deed, _ = decided(bout)
    assert (deed.verb, deed.using, deed.target) == ("cast", "demoralise", "Grub")


def test_a_gunman_with_no_shot_goes_where_it_has_one_and_does_not_run_up_to_kick():
    bout = Bout(ada(8, 7, weapons=["medium pistol"]), foe("Grub", 15, 7), rules="modern", map=WALL)
    deed, draft = decided(bout)
    assert (deed.verb, deed.target) == ("shoot", "Grub") and 0 < len(draft.route) <= 4


def test_reloads_an_empty_gun(level):
    bout = Bout(ada(2, 5, weapons=["double shotgun"]), foe("Grub", 9, 5), rules="modern")
    bout.declare(Ada=says("shoot", "Grub")).finish_round()
    assert not bout["Ada"].item("double shotgun").loaded
    assert decided(bout, level)[0].verb == "reload"


def test_sprays_a_bunch(level):
    bunch = [foe(f"Grub {y}", 12, y) for y in (4, 5, 6)]
    assert decided(Bout(ada(2, 5, weapons=["assault rifle"]), *bunch, rules="modern"), level)[0].verb == "spray"


def test_takes_cover_that_is_a_step_away():
    rows = [*FIELD[:7], "....o" + "." * 15, *FIELD[8:]]
    gun = {"weapons": ["medium pistol"]}
    bout = Bout(ada(3, 5, **gun), foe("Grub", 11, 7, **gun), rules="modern", rows=rows)
    deed, draft = decided(bout)
    assert deed.verb == "shoot" and draft.route[-1].corner == (3, 7)


def test_throws_a_grenade_at_a_bunch_but_not_with_a_friend_among_them():
    thrower, bunch = ada(2, 5, weapons=["grenade"]), [foe(f"Grub {y}", 12, y) for y in (4, 5, 6)]
    deed, _ = decided(Bout(thrower, *bunch, rules="modern"))
    assert deed.verb == "throw" and deed.squares[0][0] == 12
    assert decided(Bout(thrower, fighter("Pal", 10, 5, "Red"), *bunch, rules="modern"))[0].verb != "throw"


def test_keeps_away_from_where_a_friend_will_throw():
    bout = Bout(ada(6, 5), fighter("Pal", 2, 5, "Red", weapons=["grenade"]), foe("Grub", 12, 5), rules="modern")
    assert decided(bout, Pal=says("throw", squares=[(12, 5)]))[0].verb == "defend"


def test_shoots_the_enemy_who_is_not_in_melee_with_a_friend():
    others = fighter("Pal", 10, 3, "Red"), foe("Busy", 11, 3), foe("Free", 11, 7)
    assert decided(Bout(ada(2, 5, weapons=["medium pistol"]), *others, rules="modern"))[0].target == "Free"


@BOTH_EDITIONS
def test_one_who_has_only_to_last_keeps_watch_where_it_is(rules):
    deed, draft = decided(Bout(ada(2, 5), foe("Grub", 12, 5), rules=rules, sides=sides(outlast=True)))
    assert (deed.verb, draft.route, draft.trigger) == ("defend", (), "reach")


@BOTH_EDITIONS
def test_leaves_by_the_way_out_without_a_fight(rules):
    battle = played(ada(5, 5), foe("Grub", 9, 5), rules=rules, sides=sides(exit=[0, 4, 1, 3], escape=1))
    assert (battle.outcome.winner, battle.state.round, battle.state.figures["Ada"].out) == ("Red", 1, "escaped")


@BOTH_EDITIONS
def test_takes_the_ground_and_stays_on_it(rules):
    battle = played(ada(8, 5), foe("Grub", 14, 5), rules=rules, sides=sides(hold=[2, 4, 2, 2], hold_for=3))
    assert (battle.outcome.reason, battle.state.round) == ("Red held the ground.", 3)


@BOTH_EDITIONS
@pytest.mark.parametrize("weapon", ["broadsword", "composite bow"])
def test_opens_a_door_to_get_at_the_enemy(rules, weapon):
    shut_off = {"walls": [[10, 0, 10, 12]], "doors": [{"at": [10, 5, 10, 6]}]}
    battle = played(ada(6, 2, weapons=[weapon]), foe("Grub", 13, 8), rules=rules, map=shut_off, round_limit=5)
    assert any(type(record.event).__name__ == "Attacked" for record in battle.history)


def ledger_of(bout):
    """Red's, over the round that has been declared. Every attack misses."""
    ledger = bout.battle.rules.tactics.round_evaluator(bout.state, "Red")
    while isinstance(bout.asked, Roll):
        ledger.count(bout.state, bout.asked, bout.battle.history)
        bout.battle.answer(MISS)
    return ledger.balance / fighter_value(bout.state, bout["Ada"])


def test_looking_ahead_counts_a_shot_for_less_if_its_maker_may_have_fallen_first():
    def duel(dex):
        gun = {"weapons": ["heavy revolver"]}
        bout = Bout(ada(2, 5, DEX=dex, **gun), foe("Grub", 9, 5, DEX=11, **gun), rules="modern")
        return ledger_of(bout.declare(Ada=says("shoot", "Grub"), Grub=says("shoot", "Ada")))

    assert duel(12) > duel(11) > duel(10)  # all on the same ranks, where the higher DEX goes first


def test_strong_sees_that_its_target_will_have_run_off_and_quick_does_not():
    def target(level):
        bout = Bout(ada(8, 5), foe("Hare", 11, 5, DEX=18), foe("Post", 5, 5, armour=2))
        return decided(bout, level, Hare=says("move", to=(19, 5)))[0].target

    assert (target("quick"), target("strong")) == ("Hare", "Post")
