"""Two battles that differ only in what a side has not seen give that side the same view, options and advice."""

import random
from dataclasses import replace

import pytest

from game.board.base import Base
from game.board.board import Board
from game.board.map import Door, Lamp, Note, Wall
from game.board.sight import squares_in_sight
from game.bot import lookahead
from game.bot.players import LEVELS
from game.bot.simulation import play_out
from game.engine import fog
from game.engine.battle import Battle
from game.engine.questions import Moves
from game.engine.state import State
from game.rules import RULESETS
from game.rules.ranks.play.movement.melee import leave_melee
from game.scenario.rulesets import load_ruleset
from tests.checker import facts
from tests.generated import random_scenario
from tests.table import Fight, entry, figure, scenario

_MOST_ANSWERS = 20


def with_other_secrets(state, side, chance):
    """Return the state with the side's unexplored ground redrawn and the enemies on it moved."""
    twin, map, explored = state.copy(), state.board.map, fog.explored(state, side)
    squares = Base(0, 0, map.width, map.height).squares()
    taken = {at for one in state.figures.values() for at in one.base.squares()}
    free = [at for at in squares if not explored[at[::-1]] and at not in taken]
    remote = [(x, y) for x, y in free if not explored[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].any()]
    edges = [
        edge
        for x, y in free
        for edge in (Wall(x, y, x + 1, y), Wall(x, y, x, y + 1))
        if all(at in free for at in edge.sides())
    ]

    # A solid square that touches explored ground is seen, so only remote squares may become solid.
    def redrawn(rows, choices, free):
        return tuple(
            "".join(chance.choice(choices) if (x, y) in free else old for x, old in enumerate(row))
            for y, row in enumerate(rows)
        )

    def is_unseen(wall):
        return not any(explored[y, x] for x, y in wall.sides() if (x, y) in map)

    def some(things):
        return tuple(chance.sample(things, min(2, len(things))))

    moved = [bool(edges) and is_unseen(door.wall) for door in map.doors]
    other = replace(
        map,
        rows=redrawn(redrawn(map.rows, "....:~wo", free), "...#", remote),
        heights=redrawn(map.heights or ("0" * map.width,) * map.height, "0001", free),
        walls=map.walls + some(edges),
        windows=map.windows + some(edges),
        doors=tuple(
            Door(chance.choice(edges), "locked", "iron") if is_moved else door
            for door, is_moved in zip(map.doors, moved, strict=True)
        ),
        lamps=map.lamps + tuple(Lamp(at, 0) for at in some(free)),
        notes=tuple(Note(at, "A trap.") for at in some(squares)),
    )
    doors = ("locked" if is_moved else door for door, is_moved in zip(state.board.doors, moved, strict=True))
    twin.board = Board(other, tuple(doors))
    for name in sorted(state.unseen_by(side)):
        enemy, room = twin.figures[name], [at for at in free if twin.board.fits(Base(*at))]
        if room and enemy.base[2:] == (1, 1) and not (enemy.mount or enemy.rider):
            enemy.base = Base(*chance.choice(room))
            free.remove(enemy.base.corner)
    return twin


def sees_the_same(state, twin, side):
    """Say whether the redrawn ground leaves every line of sight as it was. Seeing further would be no leak."""
    return (
        not list(fog.sightings(twin))
        and state.exploration(side) == twin.exploration(side)
        and all(
            squares_in_sight(state.board, [at]) == squares_in_sight(twin.board, [at]) for at in state.lookouts(side)
        )
    )


def all_that_is_derived(scenario, state, side, chance):
    """Return what a side can learn at the question that this state leads to."""
    battle, rules = Battle(replace(scenario, start=state), seed=0), scenario.rules
    question, view = battle.question, state.told_to(side)
    board = view.board
    found = {
        "board": (board.map, board.doors, board.seen_lit),
        "view": facts(view),
        "answers": [*question.answers, *question.asides()],
        "refusals": question.refused(),
        "forecasts": [rules.display.forecast(view, question, answer) for answer in question.answers[:6]],
        "threats": rules.display.threats(view, side),
        "advice": lookahead.ranked_advice(rules, view, question),
    }
    for answer, placing in question.placing.items():
        places = [(chance.randrange(board.width), chance.randrange(board.height)) for _ in range(8)]
        if isinstance(placing, Moves):
            found[answer] = dict(placing.stops), [placing.plan(Base(*at, *placing.start[2:])) for at in places]
        else:
            found[answer] = list(placing.squares), [placing.refusal(answer.aimed(at)) for at in places]
    return found


def compare_pairs(rules, seed):
    """Play a battle, and return for each pair that was compared the things that differed."""
    scenario, chance = random_scenario(seed, rules, fog=True), random.Random(seed)
    battle, differences = Battle(scenario, seed), []
    player = LEVELS["quick" if seed % 2 else "random"](scenario.rules, seed)
    for _ in range(_MOST_ANSWERS):
        if not (question := battle.question):
            break
        state, side = battle.state, question.side
        if question.at_boundary and not fog.explored(state, side).all():
            twin = with_other_secrets(state, side, chance)
            if sees_the_same(state, twin, side):
                one, other = (all_that_is_derived(scenario, it, side, random.Random(seed)) for it in (state, twin))
                differences.append([key for key in one if one[key] != other.get(key)])
        battle.answer(player.decide(battle.view(side), question))
    return differences


@pytest.mark.parametrize("rules", RULESETS)
def test_nothing_that_a_side_is_given_depends_on_what_it_has_not_seen(rules):
    differences = [pair for seed in range(4) for pair in compare_pairs(rules, seed)]
    assert len(differences) >= 10
    assert not any(differences)


def test_the_comparison_notices_a_view_that_holds_the_true_board(monkeypatch):
    monkeypatch.setattr(State, "board_known_to", lambda state, *sides: state.board)
    differing = {key for pair in compare_pairs("arc", 1) for key in pair}
    assert "board" in differing
    assert len(differing) > 1


@pytest.mark.parametrize("rules", RULESETS)
def test_the_events_that_call_figures_to_act_name_only_those_in_sight(rules):
    like = next(iter(load_ruleset(rules).setup.stock))
    figures = entry("Ada", 0, 0, like=like), entry("Grub", 19, 11, like=like)
    battle = Battle(scenario(*figures, map={"walls": [[10, 0, 10, 12]]}, rules=rules, fog=True, round_limit=2), seed=1)
    play_out(battle, dict.fromkeys(("Ada", "Grub"), LEVELS["quick"](battle.rules, 0)))
    events = [one.event for one in battle.history if one.is_known_to("Ada") or not hasattr(one.event, "figure")]
    assert "Grub" in repr(events)
    assert "Grub" not in repr([event.told_to(battle.scenario.start, "Ada") for event in events])


def test_the_strong_player_can_look_ahead_when_a_foe_has_gone_out_of_sight():
    figures = entry("Ada", 0, 0, weapons=["broadsword"]), entry("Grub", 19, 11, weapons=["broadsword"])
    state = scenario(*figures, map={"walls": [[10, 0, 10, 12]]}, rules="ranks", fog=True).start.copy()
    state.figures["Ada"].foes = ("Grub",)
    view = state.told_to("Ada")
    assert [event.foes for event in leave_melee(view, view.figures["Ada"])] == [()]


def test_the_strong_player_answers_when_a_figure_in_sight_is_engaged_with_one_that_is_not():
    figures = figure("Ada", 0, 0), figure("Grub", 3, 0), figure("Snag", 4, 0, hidden=True)
    fight = Fight(*figures)
    fight["Grub"].engaged = ("Snag",)
    strong, quick = (LEVELS[level](fight.battle.rules, 0) for level in ("strong", "quick"))
    assert strong.decide(fight.view, fight.asked) == quick.decide(fight.view, fight.asked)
