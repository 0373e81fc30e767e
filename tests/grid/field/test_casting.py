"""The cost and time of a spell, and countering one."""

import pytest

from tests.grid.field.kit import CHEST, MISS, archer, cast, ground, hold_until, mage, skill_of, soldier, stay, unhurt
from tests.table import Fight

GRUB = soldier("Grub", 10, 5)


def tower(*spells, **keys):
    return Fight(mage("Ada", 2, 5, *spells, **keys), GRUB)


@pytest.mark.parametrize(
    ("magnitude", "roll", "cost", "works"),
    [(2, 70, 2, True), (2, 7, 1, True), (1, 7, 1, True), (2, 71, 1, False), (2, 100, 2, False)],
)
def test_the_cost_follows_the_roll(magnitude, roll, cost, works):
    ada = cast(tower("protection"), "protection", magnitude).roll(casting=roll)["Ada"]
    assert (11 - ada.magic_points, bool(ada.enchantments), ada.actions) == (cost, works, 1)


def test_int_16_allows_magnitude_6():
    fight = cast(tower("bladesharp", stats={"INT": 16}), "bladesharp")
    assert {int(answer.choice) for answer in fight.offers("pick")} == {1, 2, 3, 4, 5, 6}


def test_magnitude_3_takes_two_actions_and_a_walk_may_go_with_each():
    fight = cast(tower("bladesharp"), "bladesharp", 3).do("move-on", to=(3, 5)).do("hold")
    assert not fight["Ada"].enchantments
    fight.do("move", to=(4, 5)).do("keep-casting").roll(casting=50)
    assert (len(fight["Ada"].enchantments), fight["Ada"].actions, fight["Ada"].magic_points) == (1, 0, 8)


@pytest.mark.parametrize(("verb", "fields"), [("move", {"to": (6, 5)}), ("prepare-attack", {})])
def test_a_hustle_or_another_action_gives_up_the_spell(verb, fields):
    fight = stay(cast(tower("bladesharp"), "bladesharp", 3)).do("hold").do(verb, **fields)
    assert (fight["Ada"].casting, fight["Ada"].magic_points) == (None, 11)


@pytest.mark.parametrize(("persistence", "keeps"), [(50, True), (51, False)])
def test_a_serious_wound_may_break_the_casting(persistence, keeps):
    fight = stay(cast(Fight(mage("Ada", 2, 5, "protection"), archer("Grub", 10, 5)), "protection", 3))
    fight.do("shoot").do("stand").roll(attack=20).do("forgo")
    fight.roll(damage=5, location=1, turns=1, resilience=40, persistence=persistence)
    assert bool(fight["Ada"].casting) == keeps


@pytest.mark.parametrize(("roll", "out", "fatigue"), [(50, "", 1), (51, "unconscious", 0)])
def test_the_last_magic_point(roll, out, fatigue):
    fight = cast(tower("protection", stats={"POW": 2}), "protection", 2).roll(casting=50, resilience=roll)
    assert (fight["Ada"].out, fight["Ada"].fatigue) == (out, fatigue)


def test_range_is_five_metres_a_point_of_pow():
    assert tower("slow", stats={"POW": 4}).offers("cast")
    assert tower("slow", stats={"POW": 3}).refusal("cast").rule == "casting"


def test_a_spell_needs_sight():
    assert Fight(mage("Ada", 2, 5, "slow"), GRUB, rows=ground({(6, 5): "r"})).refusal("cast").rule == "sight"


def test_touch_needs_the_next_square():
    fight = Fight(mage("Ada", 2, 5, "mobility"), soldier("Bo", 3, 5, "Ada"), soldier("Cy", 4, 5, "Ada"), GRUB)
    assert {answer.target for answer in fight.offers("cast")} == {None, "Bo"}


def touching(*others):
    """Ada has an action's casting still to do, and it is Bo's turn."""
    fight = Fight(mage("Ada", 2, 5, "mobility"), soldier("Bo", 3, 5, "Ada"), *others or [GRUB])
    assert "Touch" in [fact.label for fact in cast(fight, "mobility", target="Bo").forecast("pick", choice="3").facts]
    return stay(fight.do("pick", choice="3"))


@pytest.mark.parametrize(("via", "lasts"), [((3, 4), True), ((4, 4), False)])
def test_a_touch_spell_is_lost_by_one_step_out_of_reach(via, lasts):
    fight = stay(touching().do("move", via=[via], to=(2, 4)))
    assert (bool(fight["Ada"].casting), fight["Ada"].magic_points) == (lasts, 11)


def test_a_touch_spell_is_lost_when_its_target_is_pushed_away():
    fight = touching(soldier("Grub", 2, 6)).do("hold").do("attack", target="Bo").do("stand").roll(attack=50)
    fight.manoeuvre("bash-opponent").roll(damage=1, location=10)
    assert (fight["Bo"].base.corner, fight["Ada"].casting) == ((4, 4), None)


def test_a_target_that_gets_out_of_sight_spoils_the_spell():
    fight = Fight(mage("Ada", 2, 5, "slow"), GRUB, map={"walls": [[9, 6, 9, 12]]})
    stay(cast(fight, "slow", 3)).do("move", to=(10, 9)).do("keep-casting")
    assert (fight["Grub"].enchantments, fight["Ada"].magic_points) == ((), 10)


def test_prone_at_a_target_partly_hidden_is_40_off():
    fight = Fight(mage("Ada", 2, 5, "slow", prone=True), GRUB, rows=ground({(9, 5): "o"}))
    assert skill_of(cast(fight, "slow", 1).roll(casting=MISS), "Ada") == 30


@pytest.mark.parametrize(("resistance", "works"), [(29, True), (31, False), (MISS, True)])
def test_resistance_is_opposed_to_the_casting_roll_and_is_free(resistance, works):
    fight = cast(tower("slow"), "slow", 1).roll(casting=30, resilience=resistance)
    assert (bool(fight["Grub"].enchantments), fight["Grub"].actions) == (works, 2)


def test_evading_a_spell_costs_an_action():
    fight = cast(tower("dragon's breath"), "dragon's breath").roll(casting=30).do("evade").roll(evade=40)
    assert (unhurt(fight, "Grub"), fight["Grub"].actions) == (True, 1)


def test_only_a_physical_spell_goes_astray():
    def crowded():
        return Fight(mage("Ada", 2, 5, "dragon's breath", "slow"), GRUB, soldier("Snag", 6, 5, "Grub"))

    fight = cast(crowded(), "dragon's breath", target="Grub").roll(casting=33)
    assert fight.do("stand").roll(damage=3, location=CHEST).hit_points("Snag", "chest") == 4
    assert cast(crowded(), "slow", 1, target="Grub").roll(casting=33).waiting_for == ("Grub", "resilience")


def test_a_lasting_spell_runs_five_minutes():
    fight = Fight(mage("Ada", 2, 5, "protection"), GRUB, round_limit=60)
    stay(cast(fight, "protection", 1).roll(casting=50))
    assert hold_until(fight, round=50)["Ada"].enchantments
    assert not hold_until(fight, round=52)["Ada"].enchantments


def test_the_same_spell_does_not_stack_and_may_be_dismissed():
    fight = tower("protection")
    for _ in range(2):
        hold_until(stay(cast(fight, "protection", 1).roll(casting=50)), "Ada")
    assert len(fight["Ada"].enchantments) == 1
    assert not fight.do("dismiss")["Ada"].enchantments


def rivals(**keys):
    return Fight(mage("Grub", 10, 5, "countermagic", **keys), mage("Ada", 2, 5, "befuddle", "slow"))


def test_countermagic_2_cancels_befuddle():
    fight = cast(rivals().do("hold"), "befuddle").roll(casting=50).do("counter").roll(casting=50)
    assert not fight["Grub"].enchantments
    assert (fight["Grub"].magic_points, fight["Ada"].magic_points) == (9, 9)


def test_a_failed_counter_lets_the_spell_through():
    fight = cast(rivals().do("hold"), "befuddle").roll(casting=50).do("counter").roll(casting=MISS)
    assert fight.waiting_for == ("Grub", "persistence")


def test_a_counter_is_one_action_whatever_its_magnitude():
    fight = stay(cast(rivals().do("hold"), "slow", 4)).do("hold").do("keep-casting").roll(casting=50)
    fight.do("counter").roll(casting=50)
    assert (fight["Grub"].actions, fight["Grub"].magic_points) == (1, 7)


def test_a_counter_must_match_the_magnitude():
    fight = cast(rivals(stats={"POW": 2}).do("hold"), "slow", 3)
    assert stay(fight).do("hold").do("keep-casting").roll(casting=50).waiting_for == ("Grub", "resilience")


@pytest.mark.parametrize(("squares", "topic"), [(4, "counter-spell"), (5, "persistence")])
def test_a_hustler_may_counter_and_a_runner_may_not(squares, topic):
    fight = cast(rivals().do("move", to=(10 + squares, 5)), "befuddle").roll(casting=50)
    assert fight.waiting_for == ("Grub", topic)


@pytest.mark.parametrize(("ward", "spell", "stays", "lands"), [(2, 1, 1, 0), (2, 2, 0, 0), (1, 2, 0, 1)])
def test_a_ward_against_weaker_equal_and_stronger_spells(ward, spell, stays, lands):
    fight = Fight(mage("Grub", 10, 5, "countermagic shield"), mage("Ada", 2, 5, "slow"))
    stay(cast(fight, "countermagic shield", ward).roll(casting=50))
    cast(fight, "slow", spell).roll(casting=50)
    assert (len(fight["Grub"].enchantments), fight.waiting_for == ("Grub", "resilience")) == (stays, lands)


def test_countermagic_ends_a_lasting_spell():
    fight = Fight(mage("Grub", 10, 5, "protection"), mage("Ada", 2, 5, "countermagic"))
    stay(cast(fight, "protection", 2).roll(casting=50).do("stand"))
    assert not cast(fight, "countermagic", 2).roll(casting=50)["Grub"].enchantments


def test_a_caster_may_give_up_its_own_spell_to_counter():
    fight = Fight(mage("Grub", 10, 5, "countermagic", "protection"), mage("Ada", 2, 5, "befuddle"))
    cast(stay(cast(fight, "protection", 4)), "befuddle").roll(casting=50).do("counter").roll(casting=50)
    assert (fight["Grub"].casting, fight["Grub"].enchantments, fight["Grub"].actions) == (None, (), 0)
