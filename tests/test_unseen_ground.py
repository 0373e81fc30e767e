"""Unseen ground is planned over as open floor, and walked as it really is."""

import pytest

from game.board.base import Base
from game.board.map import Wall
from game.bot.players import LEVELS
from game.bot.simulation import play_out
from game.engine import fog
from game.engine.battle import Battle
from game.engine.events import GroundHeld, Moved
from game.rules import RULESETS
from game.rules.common.light import light_on
from game.scenario.rulesets import load_ruleset
from tests.arc import kit as arc
from tests.grid.field.kit import at, ground, hold_until, plan, rider, soldier
from tests.ranks import table as ranks
from tests.table import Fight, entry, scenario

# Ada starts at (2, 0), west of a wall that ends below row 1. She cannot see the rows to the east of it.
SCREEN = [3, 0, 3, 2]
CELL = [[17, 9, 20, 9], [17, 9, 17, 12]]  # shuts the enemy into a corner


def behind_the_screen(*walls, marks=None, **map):
    map = {"walls": [SCREEN, *CELL, *walls]} | map
    return Fight(soldier("Ada", 2, 0, mov=16), soldier("Grub", 19, 11), rows=ground(marks), map=map, fog=True)


def steps_of(play, name):
    return [event.to.corner for event, _ in play.battle.history if isinstance(event, Moved) and event.figure == name]


def test_a_plan_goes_straight_through_a_wall_that_has_not_been_seen():
    # Two steps south, one east, two north-east and one east.
    plain, walled = behind_the_screen(), behind_the_screen([5, 0, 5, 3])
    assert plan(plain, (6, 0)).metres == 12
    assert plan(walled, (6, 0)) == plan(plain, (6, 0))
    assert walled.stops() == plain.stops()


def test_a_mover_that_sees_a_wall_goes_round_it_if_its_gait_allows():
    fight = behind_the_screen([5, 0, 5, 2])
    assert plan(fight, (6, 0)).gait == "hustle"  # 16 m, and the way round both walls is seven steps
    fight.do("move", to=(6, 0))
    assert steps_of(fight, "Ada")[:5] == [(2, 1), (2, 2), (3, 2), (4, 2), (5, 2)]
    assert (at(fight, "Ada"), len(steps_of(fight, "Ada"))) == ((6, 0), 7)


def test_it_stops_when_the_metres_of_its_gait_run_out():
    fight = behind_the_screen([5, 0, 5, 5]).do("move", to=(6, 0))
    assert len(steps_of(fight, "Ada")) == 8  # a hustle of 16 m, though she could have run further
    assert at(fight, "Ada")[0] >= 5  # she has rounded the wall


def test_unseen_difficult_ground_is_paid_for():
    bog = {(x, y): "%" for x in range(5, 10) for y in range(12) if y < 2 or x > 5}
    fight = behind_the_screen([3, 3, 20, 3], marks=bog).do("move", to=(8, 0))
    cost = sum(6 if square in bog else 2 for square in steps_of(fight, "Ada"))
    assert 10 < cost <= 16


def test_a_mover_whose_goal_proves_solid_stops_beside_it():
    fight = behind_the_screen(marks={(6, 0): "#"}).do("move", to=(6, 0))
    assert fight["Ada"].base.distance(Base(6, 0)) == 1


def test_a_declared_move_goes_round_a_wall_under_ranks():
    figures = ranks.fighter("Ada", 2, 0), ranks.fighter("Grub", 19, 11, INT=18)
    bout = ranks.Bout(*figures, map={"walls": [SCREEN, *CELL, [5, 0, 5, 2]]}, fog=True).do("move", to=(6, 0))
    while bout.state.round == 1:
        bout.do("carry-on" if bout.offers("carry-on") else "defend")
    assert steps_of(bout, "Ada")[2:5] == [(3, 2), (4, 2), (5, 2)]
    assert at(bout, "Ada") == (6, 0)


def test_a_declared_move_goes_round_a_wall_under_arc():
    figures = arc.fighter("Ada", 2, 0), arc.fighter("Grub", 19, 11)
    bout = arc.Bout(*figures, map={"walls": [SCREEN, *CELL, [5, 0, 5, 2]]}, fog=True)
    allowed = bout.asked.placing[bout.offers("move")[0]].gaits[plan(bout, (6, 0)).gait]
    bout.do("move", to=(6, 0))
    while bout.state.round == 1:
        bout.do("defend")
    assert steps_of(bout, "Ada")[2:5] == [(3, 2), (4, 2), (5, 2)]
    assert len(steps_of(bout, "Ada")) == min(7, allowed // 2)


def test_unseen_ground_is_level_with_the_high_ground_beside_it():
    fight = behind_the_screen(heights=["2" * 20] * 12)
    assert plan(fight, (6, 0)).metres == 12


def test_ground_stays_explored_when_it_is_out_of_sight_again():
    fight = behind_the_screen()
    before = fog.explored_count(fight.state, "Ada")
    assert not fog.explored(fight.state, "Ada")[0, 6]
    fight.do("move", to=(2, 0), via=[(3, 2)])
    assert fog.explored(fight.state, "Ada")[0, 6]
    assert not fog.in_view(fight.state, "Ada")[0, 6]
    assert fog.explored_count(fight.state, "Ada") > before
    assert not fog.explored(fight.state, "Ada", "Grub").any()


@pytest.mark.parametrize("has_fog", [False, True])
def test_a_secret_door_is_exactly_a_wall(has_fog):
    def map_known(**map):
        return Fight(soldier("Ada", 4, 5), soldier("Grub", 9, 5), map=map, fog=has_fog).view

    secret = map_known(
        walls=[[5, 0, 5, 5], [5, 6, 5, 12]],
        doors=[{"at": [5, 5, 5, 6], "state": "secret"}],
        notes=[{"at": [4, 5], "text": "A draught."}],
    )
    assert (secret.board.map.walls, secret.board.map.notes) == ((Wall(5, 0, 5, 12),), ())
    assert fog.known_doors(secret) == secret.board.doors_beside(Base(4, 5)) == []


def test_a_view_shows_the_light_of_a_lamp_that_it_lacks():
    board = behind_the_screen(light="dark", lights=[{"at": [4, 2], "radius": 4}]).view.board
    assert board.map.lamps == ()
    assert (light_on(board, Base(2, 2)), light_on(board, Base(2, 0))) == ("lit", "dark")


def test_ground_held_by_an_unseen_figure_is_not_known():
    sides = [{"name": "Grub", "hold": [18, 10, 2, 2], "hold for": 3}]
    fight = Fight(soldier("Ada", 2, 0), soldier("Grub", 19, 11), map={"walls": CELL}, sides=sides, fog=True)
    hold_until(fight, round=2)
    assert (fight.battle.view("Grub").ground_held, fight.battle.view("Ada").ground_held) == ({"Grub": 1}, {})
    assert not any(one.is_known_to("Ada") for one in fight.battle.history if isinstance(one.event, GroundHeld))


def test_a_mount_is_not_called_after_a_rider_who_has_never_been_seen():
    rook = rider("Rook", 17, 9, "Blue") | {"mount": "horse"}
    state = scenario(soldier("Ada", 2, 0), rook, map={"walls": CELL}, fog=True).start.copy()
    assert fog.cover_names(state, "Ada") == {}
    fog.apply_event(state, fog.Sighted("Ada", "Rook's horse", True))
    assert fog.cover_names(state, "Ada") == {"Rook's horse": "Blue's horse"}
    for seen in (True, False):
        fog.apply_event(state, fog.Sighted("Ada", "Rook", seen))
    assert fog.cover_names(state, "Ada") == {}


@pytest.mark.parametrize("rules", RULESETS)
def test_the_computer_explores_and_opens_doors_until_it_finds_the_enemy(rules):
    like = next(iter(load_ruleset(rules).setup.stock))
    map = {"walls": [[7, 0, 7, 10], [13, 2, 13, 12], *CELL], "doors": [{"at": [17, 10, 17, 11]}]}
    figures = entry("Ada", 0, 0, like=like), entry("Grub", 19, 11, like=like)
    sides = [{"name": "Grub", "outlast": True}]  # so that it stays in its cell
    battle = Battle(scenario(*figures, map=map, rules=rules, sides=sides, fog=True), seed=1)
    players = dict.fromkeys(("Ada", "Grub"), LEVELS["quick"](battle.rules, 0))
    play_out(battle, players)
    assert battle.outcome.reason == "No enemy is left in the fight."
