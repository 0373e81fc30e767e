"""Small positions with one sensible answer, put to both levels."""

import pytest

from game import computer
from game.board.base import Base
from game.engine.dice import Roll
from tests.table import Fight, figure


@pytest.fixture(params=["quick", "strong"])
def think(request):
    def decide(fight):
        while isinstance(fight.asked, Roll) and fight.asked.purpose == "tie":  # the figure listed first wins it
            fight.battle.answer(100 - list(fight.state.figures).index(fight.asked.figure))
        return computer(request.param, fight.battle).decide(fight.view, fight.asked)

    return decide


def soldier(name, x, y, side, like="swordsman", **keys):
    return figure(name, x, y, side, like=like, **keys)


def hero(x, y, like="swordsman", **keys):
    """Red's figure, quick enough to go first."""
    return soldier("Ada", x, y, "Red", like, **keys)


def slow(name, x, y, side="Blue", like="swordsman", **keys):
    return soldier(name, x, y, side, like, stats={"INT": 7, "DEX": 9}, **keys)


def test_keeps_its_last_action_to_parry_with(think):
    fight = Fight(
        figure("Ada", 5, 5, skills={"combat": 70}),
        soldier("Brute", 6, 5, "Blue", "berserker", stats={"INT": 7, "DEX": 9}, weapons=["war sword"]),
    )
    fight.do("attack").do("stand").roll(attack=90)
    fight.do("hold")
    assert fight.waiting_for == ("Ada", "turn") and fight["Ada"].actions == 1 and fight["Brute"].actions
    assert think(fight).verb == "hold"


def test_spends_its_last_action_once_the_foe_has_none(think):
    fight = Fight(figure("Ada", 5, 5, skills={"combat": 70}), figure("Grub", 6, 5, stats={"INT": 3, "DEX": 7}))
    fight.do("attack").do("parry").roll(attack=90, parry=90)
    assert (fight["Ada"].actions, fight["Grub"].actions) == (1, 0)
    assert think(fight).verb == "attack"


def test_parries_with_the_weapon_that_stops_the_blow(think):
    fight = Fight(hero(5, 5, "spearman"), slow("Grub", 6, 5))
    fight.do("attack", using="long spear")
    answer = think(fight)
    assert (answer.verb, answer.using) in [("conditional-parry", "heater"), ("parry", "heater")]


def test_gangs_up_on_the_foe_that_a_friend_has_in_hand(think):
    fight = Fight(soldier("Bren", 9, 2, "Red"), hero(5, 5), slow("Busy", 8, 2), slow("Free", 8, 9))
    fight.do("attack", target="Busy").do("parry").roll(attack=30, parry=30, damage=1, damage_modifier=1)
    assert fight.waiting_for == ("Ada", "turn")
    answer = think(fight)
    assert answer.target == "Busy" or answer.to.distance(fight["Busy"].base) == 1


def test_does_not_charge_a_longer_braced_weapon(think):
    fight = Fight(soldier("Pike", 9, 5, "Blue", "spearman"), hero(5, 5, stats={"INT": 10}))
    fight.do("prepare-attack")
    assert fight.offers("charge")
    assert think(fight).verb != "charge"


def test_charges_a_foe_that_can_do_nothing_about_it(think):
    fight = Fight(hero(5, 5), slow("Grub", 9, 5, like="archer", surprised=True))
    assert think(fight).verb == "charge"


def test_braces_a_spear_against_a_rider(think):
    fight = Fight(hero(5, 5, "spearman"), slow("Knight", 13, 5, like="lancer"))
    assert think(fight).verb == "prepare-attack"


def test_does_not_shoot_into_a_friends_melee(think):
    fight = Fight(
        soldier("Bren", 9, 2, "Red", stats={"INT": 18, "DEX": 18}),
        hero(2, 5, "archer"),
        slow("Busy", 10, 2, like="goblin"),
        slow("Free", 17, 10, like="knight", surprised=True),
    )
    fight.do("attack", target="Busy").do("parry").roll(attack=30, parry=30, damage=1, damage_modifier=1)
    answer = think(fight)
    assert (answer.verb, answer.target) == ("shoot", "Free")


def test_draws_a_sword_when_there_is_no_safe_shot(think):
    fight = Fight(soldier("Bren", 9, 2, "Red", stats={"INT": 18, "DEX": 18}), hero(6, 5, "archer"), slow("Busy", 10, 2))
    fight.do("attack", target="Busy").do("parry").roll(attack=30, parry=30, damage=1, damage_modifier=1)
    for _ in range(2):
        fight.battle.answer(think(fight))
    assert [item.name for item in fight["Ada"].items] == ["short sword"]


def test_stops_where_only_its_own_weapon_reaches(think):
    fight = Fight(hero(2, 2, "spearman"), slow("Grub", 6, 2, like="berserker", surprised=True))
    answer = think(fight)
    end = answer.to or fight.battle.rules.display.forecast(fight.view, fight.asked, answer).lane[-1]
    assert end.distance(fight["Grub"].base) == 2


def test_takes_cover_from_an_archer(think):
    rows = ["." * 20] * 4 + ["." * 4 + "o" + "." * 15] + ["." * 20] * 4
    fight = Fight(hero(2, 2, "archer"), slow("Bow", 18, 4, like="archer"), rows=rows)
    fight.do("shoot").do("stand").roll(attack=90)
    assert think(fight).to == Base(3, 4)


def test_opens_the_door_that_is_in_its_way(think):
    walls = {"walls": [[4, 0, 4, 5]], "doors": [{"at": [4, 2, 4, 3]}]}
    fight = Fight(hero(3, 2), slow("Grub", 8, 2, unaware=True), rows=["." * 10] * 5, map=walls)
    answer = think(fight)
    assert (answer.verb, answer.choice) == ("use-door", "open")


def test_breaks_down_a_locked_door(think):
    walls = {"walls": [[4, 0, 4, 5]], "doors": [{"at": [4, 2, 4, 3], "state": "locked"}]}
    fight = Fight(hero(3, 2, "berserker"), slow("Grub", 8, 2), rows=["." * 10] * 5, map=walls)
    answer = think(fight)
    assert (answer.verb, answer.using) == ("break-door", "great axe")


def test_goes_round_a_wall_even_though_that_leads_away(think):
    fight = Fight(hero(3, 1), slow("Grub", 4, 1, mov=0), rows=["." * 8] * 9, map={"walls": [[4, 0, 4, 8]]})
    assert think(fight).to.y >= 4


def test_mounts_a_horse_that_stands_by(think):
    fight = Fight(hero(2, 5, "lancer", mount=False), slow("Dobbin", 3, 5, "Red", "horse"), slow("Grub", 19, 11))
    assert think(fight).verb == "mount"


def test_tramples_those_that_it_can(think):
    line = [slow(f"Levy {x}", x, 5, like="levy") for x in (6, 7)]
    fight = Fight(hero(2, 5, "elephant", stats={"INT": 16, "DEX": 16}), *line)
    assert think(fight).verb == "trample"


def test_drops_a_blast_on_the_cluster_and_not_on_its_friend(think):
    cluster = [slow(f"Orc {y}", 14, y, like="levy") for y in (1, 2, 3)]
    fight = Fight(hero(2, 5, "mage", spells=["fireburst"]), slow("Bren", 8, 9, "Red"), slow("Near", 9, 9), *cluster)
    answer = think(fight)
    assert answer.using == "fireburst"
    assert set(fight.battle.rules.display.forecast(fight.view, fight.asked, answer).at_risk) == {
        "Orc 1",
        "Orc 2",
        "Orc 3",
    }


def test_heals_a_friend_back_into_the_fight(think):
    fight = Fight(
        soldier("Bow", 19, 5, "Blue", "archer"),
        hero(2, 4, "priest"),
        figure("Bren", 2, 5, "Red", stats={"DEX": 7, "INT": 3}, skills={"combat": 80}),
    )
    fight.do("shoot", target="Bren").do("stand").roll(attack=40).manoeuvre("choose-location", "head")
    fight.roll(damage=6, turns=1, resilience=90).do("done")
    assert fight["Bren"].out == "unconscious"
    answer = think(fight)
    assert (answer.using, answer.target) == ("heal", "Bren")


def test_aims_at_the_bare_head_of_an_armoured_foe(think):
    fight = Fight(hero(5, 5), slow("Grub", 6, 5, armour={"all": "plate", "head": 0}))
    fight.do("attack", using="war sword").do("stand").roll(attack=40)
    fight.battle.answer(answer := think(fight))
    assert (answer.choice, think(fight).choice) == ("choose-location", "head")


def test_upsets_a_foe_that_it_cannot_hurt(think):
    fight = Fight(hero(5, 5), slow("Grub", 6, 5, hide=20))
    fight.do("attack", using="war sword").do("stand").roll(attack=60)
    assert think(fight).choice in ("trip-opponent", "disarm-opponent")


def test_runs_for_the_exit_and_leaves_by_it(think):
    orders = [{"name": "Red", "exit": [0, 0, 2, 12], "escape": 1}]
    fight = Fight(hero(3, 5), slow("Grub", 7, 5, like="goblin"), sides=orders)
    while fight.asked and fight.asked.side == "Red":
        fight.battle.answer(think(fight))
    if fight.asked:
        fight.do("hold").battle.answer(think(fight))
    assert fight.battle.outcome.winner == "Red"


def test_goes_to_hold_the_ground(think):
    fight = Fight(hero(10, 5), slow("Grub", 19, 5), sides=[{"name": "Red", "hold": [4, 4, 3, 3]}])
    assert think(fight).to.x <= 6


def test_strikes_at_the_leader(think):
    foes = slow("Guard", 6, 4, surprised=True), slow("Chief", 6, 6, surprised=True)
    fight = Fight(hero(5, 5), *foes, sides=[{"name": "Red", "fell": "Chief"}])
    assert think(fight).target == "Chief"


def test_an_unseen_enemy_makes_no_difference(think):
    def answer_with(lurker):
        return think(Fight(hero(2, 5), slow("Seen", 15, 5), slow("Lurker", *lurker, hidden=True)))

    assert answer_with((5, 5)) == answer_with((18, 11))


def test_two_careful_players_do_not_stare_each_other_out(think):
    fight = Fight(hero(5, 5, "duellist"), soldier("Rival", 7, 5, "Blue", "duellist"))
    fight.do("hold")
    assert think(fight).verb != "hold"
