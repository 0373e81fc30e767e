"""The core rulebook's sample fight, a step at a time. The original has a referee and no grid."""

from game.rules.grid.play.rounds import initiative
from tests.grid.melee.duel import gained, grade, holds, is_unhurt, lying, skill
from tests.table import Fight, figure

CAST = {
    "Lilina": {
        "stats": {"STR": 13, "CON": 8, "SIZ": 12, "DEX": 14, "INT": 14},
        "armour": {"all": 2, "arms": 1, "chest": 4, "abdomen": 4},
        "weapons": ["longsword", "heater"],
        "skills": {"combat": 64, "resilience": 45},
    },
    "Alaric": {
        "stats": {"STR": 14, "DEX": 15, "INT": 15},
        "armour": {"chest": 4, "head": 4},
        "weapons": ["short spear", "heater"],
        "skills": {"combat": 80, "evade": 50, "unarmed": 50, "common magic": 64},
    },
    "Thrace": {
        "stats": {"STR": 14},
        "armour": 1,
        "weapons": ["long spear"],
        "skills": {"combat": 58, "common magic": 60},
        "spells": ["bladesharp"],
    },
    "Goblin": {
        "stats": {"CON": 10, "SIZ": 10},
        "armour": {"abdomen": 2, "chest": 2, "head": 1},
        "weapons": ["short sword", "buckler"],
        "skills": {"combat": 50, "resilience": 38, "evade": 35, "unarmed": 33},
    },
}


def meet(attacker, target, gap=1, mine=None, theirs=None):
    first = figure(attacker, 5, 5, **CAST[attacker] | (mine or {}))
    return Fight(first, figure(target, 5 + gap, 5, **CAST[target] | (theirs or {})), initiative=[10, 1])


def test_initiative_and_actions():
    fight = Fight(
        *(figure(name, 2 * x, 0, **keys) for x, (name, keys) in enumerate(CAST.items())), initiative=[10, 6, 1, 3]
    )
    assert [(name, initiative(fight[name])) for name in fight.state.order] == [
        ("Lilina", 20), ("Alaric", 19), ("Goblin", 14), ("Thrace", 11),
    ]  # fmt: skip
    assert [(fight[name].actions, fight[name].style_action) for name in ("Alaric", "Goblin", "Thrace")] == [
        (3, 1),
        (2, 1),
        (2, 0),
    ]


def test_1_a_medium_parry_stops_a_medium_sword():
    fight = meet("Lilina", "Goblin").do("attack").do("parry").roll(attack=55, parry=12, damage=7)
    assert fight.waiting_for == ("Goblin", "turn")
    assert is_unhurt(fight, "Goblin")


def test_2_alaric_keeps_his_feet():
    fight = meet("Alaric", "Goblin").do("attack").do("parry").roll(attack=94, parry=19)
    assert gained(fight) == ("Goblin", 1)
    assert not fight.manoeuvre("trip-opponent").roll(evade=46)["Alaric"].is_prone


def test_3_and_4_lilina_is_impaled_and_loses_her_sword():
    """Here the wound is tested at once, and pulling the blade out waits for the goblin's next turn."""
    fight = meet("Goblin", "Lilina").do("attack").do("parry").roll(attack=39, parry=69)
    assert gained(fight) == ("Goblin", 1)
    fight.manoeuvre("impale").roll(damage=[5, 4], location=13)
    assert fight.hit_points("Lilina", "right arm") == -1
    fight.roll(turns=1, resilience=53).do("leave-in")
    assert lying(fight) == [("longsword", (6, 5))]
    fight.do("hold").do("pull-out").roll(brawn=10, damage=1)
    assert (fight.hit_points("Lilina", "right arm"), fight["Goblin"].actions) == (-2, 1)


def test_5_a_plain_parry_gains_a_manoeuvre_but_no_pin():
    fight = meet("Goblin", "Alaric").do("attack").do("parry").roll(attack=53, parry=59)
    assert gained(fight) == ("Alaric", 1)
    assert fight.refusal("manoeuvre", choice="pin-weapon").rule == "pin-weapon"


def test_6_a_goblin_throws_away_its_sword():
    fight = (
        meet("Goblin", "Alaric").do("attack").do("parry").roll(attack=100, parry=90, fumble=4, metres=1, direction=1)
    )
    [(name, (x, y))] = lying(fight)
    assert (name, max(abs(x - 5), abs(y - 5))) == ("short sword", 1)


def test_7_thrace_kills_with_a_critical():
    fight = meet("Thrace", "Goblin", 2, {"skills": {"combat": 58 + 20}}).do("attack").do("stand").roll(attack=6)
    assert gained(fight) == ("Thrace", 2)
    fight.manoeuvre("bypass-armour").manoeuvre("maximise-damage").roll(damage_modifier=2, location=11)
    assert fight.hit_points("Goblin", "chest") == 6 - 13
    assert fight.roll(resilience=4)["Goblin"].out == "dead"
    assert grade(fight, "Goblin") == "critical"


def test_8_alaric_fells_another():
    fight = meet("Alaric", "Goblin").do("attack").do("parry").roll(attack=24, parry=70).manoeuvre("impale")
    fight.roll(damage=[3 - 1, 8 - 1], damage_modifier=2, location=9, turns=1, resilience=69)
    assert (fight.hit_points("Goblin", "abdomen"), fight["Goblin"].out) == (-3, "unconscious")


def test_9_a_bare_handed_goblin_takes_the_shield_off_him():
    fight = (
        meet("Goblin", "Alaric", mine={"weapons": ["buckler"]}).do("attack", using="unarmed").do("stand").roll(attack=9)
    )
    assert gained(fight) == ("Goblin", 1)
    fight.manoeuvre("disarm-opponent", "heater").roll(damage=2, location=16, heater=98).do("let-fall")
    assert (holds(fight, "Alaric"), fight.hit_points("Alaric", "left arm")) == (["short spear"], 2)


def test_12_a_buckler_bashes_him_back():
    fight = meet("Goblin", "Alaric", mine={"weapons": ["buckler"]}, theirs={"weapons": ["short spear"]})
    fight.do("attack").do("parry", using="unarmed").roll(attack=2, parry=85)
    assert gained(fight) == ("Goblin", 2)
    fight.manoeuvre("maximise-damage").manoeuvre("bash-opponent").roll(location=8)
    assert (fight.hit_points("Alaric", "abdomen"), fight["Alaric"].base.corner) == (3, (7, 5))


def test_10_and_13_thrace_sharpens_his_spear_and_charges():
    fight = meet("Thrace", "Goblin", 5)
    fight["Goblin"].hit_points = (*fight["Goblin"].hit_points[:-1], 2)
    fight.do("cast").do("pick", choice="2").roll(casting=30).do("done")
    assert fight["Thrace"].actions == 1
    fight.do("hold").do("charge").do("evade").roll(attack=13).do("roll-evade").roll(evade=49)
    assert (skill(fight, "Thrace"), gained(fight)) == (68, ("Thrace", 1))
    fight.manoeuvre("choose-location", "head").roll(damage=6 - 1)
    assert fight.asked.sides == 4
    fight.roll(damage_modifier=3, resilience=55)
    assert (fight.hit_points("Goblin", "head"), fight["Goblin"].out) == (-8, "dead")
