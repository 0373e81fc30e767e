"""What each spell at one figure does."""

import pytest

from game.rules.grid.model.current_numbers import mov
from game.rules.grid.model.events.combat import FatigueChanged
from tests.grid.field.kit import CHEST, HEAD, LEG, MISS, cast, dice, hold_until, mage, skill_of, soldier, stay
from tests.table import Fight


def work(fight, spell, magnitude=None, **fields):
    """Ada casts it to the end, and the roll succeeds."""
    cast(fight, spell, magnitude, **fields)
    while fight["Ada"].casting:
        hold_until(stay(fight), "Ada").do("keep-casting")
    return fight.roll(casting=50)


def cursed(spell, magnitude=None, **grub):
    return work(Fight(mage("Ada", 2, 5, spell), soldier("Grub", 3, 5, **grub)), spell, magnitude)


def blessed(spell, magnitude=None, weapon="war sword", **grub):
    fight = Fight(mage("Ada", 2, 5, spell, weapons=[weapon]), soldier("Grub", 3, 5, **grub))
    return stay(work(fight, spell, magnitude))


def strike(fight, name="Ada"):
    return hold_until(fight, name).do("attack").do("stand").roll(attack=25).do("forgo")


def test_befuddle_stops_spells_and_attacks_until_attacked():
    fight = stay(cursed("befuddle", spells=["slow"]).roll(persistence=MISS))
    assert not fight.offers("attack") + fight.offers("cast")
    fight.do("hold").do("attack").do("stand").roll(attack=MISS)
    assert fight.offers("attack")
    assert not fight.offers("cast")


def test_demoralise_halves_attacks_and_stops_hostile_spells():
    fight = stay(cursed("demoralise", spells=["slow", "protection"]).roll(persistence=MISS))
    assert {answer.using for answer in fight.offers("cast")} == {"protection"}
    assert skill_of(strike(fight, "Grub"), "Grub") == 30


def test_fanaticism_adds_half_and_forbids_defence_and_spells():
    fight = blessed("fanaticism").do("attack")
    assert fight.waiting_for == ("Grub", "attack")
    assert not fight.roll(attack=MISS).offers("cast")
    assert skill_of(strike(fight), "Ada") == 90


def test_fanaticism_and_demoralise_cancel():
    fight = Fight(mage("Grub", 9, 5, "demoralise"), mage("Ada", 2, 5, "fanaticism"))
    stay(cast(fight, "demoralise").roll(casting=50, persistence=MISS))
    assert not work(fight, "fanaticism")["Ada"].enchantments


def test_disruption_is_a_d3_a_point_through_armour():
    fight = cursed("disruption", 2, armour=3).roll(resilience=MISS)
    assert dice(fight) == (2, 3)
    assert fight.roll(damage=4, location=CHEST).hit_points("Grub", "chest") == 3


def test_dragons_breath_is_a_d10_less_armour():
    fight = cursed("dragon's breath", armour=3).do("stand")
    assert dice(fight) == (1, 10)
    assert fight.roll(damage=7, location=CHEST).hit_points("Grub", "chest") == 3


def test_skybolt_strikes_a_chosen_part_through_armour():
    fight = cursed("skybolt", armour=3).do("stand").do("pick", choice="head")
    assert dice(fight) == (2, 6)
    assert fight.roll(damage=4).hit_points("Grub", "head") == 1


def test_skybolt_needs_the_sky():
    assert not Fight(mage("Ada", 2, 5, "skybolt"), soldier("Grub", 9, 5), options={"indoors": True}).offers("cast")


def test_frostbite_is_one_roll_on_every_part():
    grub = cursed("frostbite", armour=3).roll(resilience=MISS, damage=2)["Grub"]
    assert grub.hit_points == tuple(full - 2 for full in grub.profile.hit_points)


@pytest.mark.parametrize(("rating", "slowed"), [(8, 6), (2, 1)])
def test_slow(rating, slowed):
    fight = cursed("slow", 2, mov=rating).roll(resilience=MISS)
    assert mov(fight.state, fight["Grub"]) == slowed


def test_mobility():
    fight = Fight(mage("Ada", 2, 5, "mobility"), soldier("Grub", 9, 5))
    assert mov(work(fight, "mobility", 2).state, fight["Ada"]) == 10


def test_dullblade():
    fight = strike(stay(cursed("dullblade", 2)), "Grub")
    assert fight.roll(damage=7, location=CHEST).hit_points("Ada", "chest") == 4


@pytest.mark.parametrize(
    ("spell", "weapon", "skill", "left"),
    [("bladesharp", "war sword", 70, 2), ("bludgeon", "mace", 70, 2), ("bladesharp", "mace", 60, 4)],
)
def test_a_weapon_spell_on_its_own_kind_of_weapon(spell, weapon, skill, left):
    fight = strike(blessed(spell, 2, weapon)).roll(damage=3, location=CHEST)
    assert (skill_of(fight, "Ada"), fight.hit_points("Grub", "chest")) == (skill, left)


def test_fireblade():
    fight = strike(blessed("fireblade")).roll(damage=1)
    assert dice(fight) == (1, 6)
    assert fight.roll(magic=4, location=CHEST).hit_points("Grub", "chest") == 2


def test_pierce():
    fight = strike(blessed("pierce", 1, armour=3)).roll(damage=4, location=CHEST)
    assert fight.hit_points("Grub", "chest") == 4


def test_one_blade_takes_one_spell():
    fight = Fight(mage("Ada", 2, 5, "bladesharp", "pierce"), soldier("Grub", 9, 5))
    work(hold_until(stay(work(fight, "bladesharp", 1)), "Ada"), "pierce", 1)
    assert [one.spell for one in fight["Ada"].enchantments] == ["pierce"]


def test_parry():
    assert skill_of(blessed("parry", 2).do("attack").do("parry").roll(attack=MISS, parry=MISS), "Ada") == 70


def test_protection():
    fight = strike(blessed("protection", 2), "Grub").roll(damage=5, location=CHEST)
    assert fight.hit_points("Ada", "chest") == 4


def wounded(damage, location, **bo):
    figures = soldier("Grub", 4, 5), mage("Ada", 2, 5, "heal"), soldier("Bo", 3, 5, "Ada", **bo)
    return strike(Fight(*figures), "Grub").roll(damage=damage, location=location)


@pytest.mark.parametrize(("species", "left"), [("human", 5), ("dwarf", 4)])
def test_heal_is_halved_for_another_species(species, left):
    assert work(wounded(4, CHEST, species=species), "heal", 2).hit_points("Bo", "chest") == left


def test_healing_the_part_that_felled_a_figure_wakes_it():
    fight = wounded(7, HEAD).roll(turns=1, resilience=MISS)
    assert fight["Bo"].out == "unconscious"
    assert work(fight, "heal", 1)["Bo"].out == ""


def test_heal_does_not_mend_a_maiming():
    fight = wounded(8, LEG, stats={"CON": 7}).roll(resilience=MISS)
    assert work(fight, "heal", 2).hit_points("Bo", "right leg") == -4


def test_endurance():
    fight = Fight(soldier("Grub", 9, 5), mage("Ada", 2, 5, "endurance"))
    FatigueChanged("Ada", 3, 0).apply(fight.state)
    assert cast(fight.do("hold"), "endurance", 2).roll(casting=20)["Ada"].fatigue == 1
