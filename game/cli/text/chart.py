"""The map in letters, and the figures on it."""

from collections import Counter
from collections.abc import Callable, Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from game.board.base import Base, Square
from game.board.board import Board
from game.board.map import TERRAIN, Wall
from game.cli.text.terminal import written
from game.engine.display import COMPASS, Card, DeclaredAction, Miniature
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.zones import marked_zones

_WIDEST, _TALLEST = 25, 21  # squares, to fit 80 columns
_NUMERALS = "123456789" + ascii_lowercase
_DOORS = {"open": "'", "broken": "'", "shut": "+", "locked": "+", "secret": "|"}
_MARKS = {"|": "or -- a thin wall", "+": "a shut door", "'": "an open door", "!": "a window"}
_FALLEN, _UNSEEN = "x", "?"


class Chart:
    """A figure's tag is its side's letter and a number, given when it is first seen."""

    def __init__(self, rules: Ruleset, sides: list[str]) -> None:
        self._rules = rules
        self._letters: dict[str, str] = {}
        for side in sides:
            wanted = (letter for letter in side.upper() + ascii_uppercase if letter in ascii_uppercase)
            self._letters[side] = next((letter for letter in wanted if letter not in self._letters.values()), "?")
        self._tags: dict[str, str] = {}
        self._tagged: Counter[str] = Counter()

    def tag(self, mini: Miniature) -> str:
        if mini.name not in self._tags:
            number = self._tagged[mini.side]
            self._tags[mini.name] = self._letters[mini.side] + (_NUMERALS[number : number + 1] or "*")
            self._tagged[mini.side] += 1
        return self._tags[mini.name]

    def map(self, view: State[Any], around: Square, knows: Callable[[Square], bool]) -> Iterator[str]:
        board = view.board
        width, height = min(board.width, _WIDEST), min(board.height, _TALLEST)
        left = min(max(around[0] - width // 2, 0), board.width - width)
        top = min(max(around[1] - height // 2, 0), board.height - height)
        across, edges, standing = range(left, left + width), _edges(board, knows), self._standing(view)
        squares = Base(left, top, width, height).squares()
        unseen = {at: f"{_UNSEEN} " for at in squares if not knows(at)}
        standing = unseen | standing
        if (width, height) != (board.width, board.height):
            yield f'Part of a {board.width} x {board.height} map; "map x,y" shows another.'
        yield "    " + " ".join(f"{x % 100:<2}" for x in across).rstrip()
        for y in range(top, top + height):
            above = "".join(" " + edges.get(Wall(x, y, x + 1, y), " ").replace("|", "-") * 2 for x in across)
            if above.strip():
                yield f"   {above}".rstrip()
            cells = (
                edges.get(Wall(x, y, x, y + 1), " ") + (standing.get((x, y)) or _ground(board, (x, y))) for x in across
            )
            yield f"{y:>3}{''.join(cells)}".rstrip()
        symbols = {board.map.symbol(at) for at in squares if at not in unseen}
        key = [f"{symbol} {terrain.name}" for symbol, terrain in TERRAIN.items() if symbol in symbols]
        key += [f"{mark} {meaning}" for mark, meaning in _MARKS.items() if mark in edges.values()]
        key += [f"{_FALLEN} the fallen"] * (f"{_FALLEN} " in standing.values())
        key += [f"{_UNSEEN} unseen"] * bool(unseen)
        yield "Key: " + "  ".join(key + ["digits are heights"] * bool(board.map.heights))

    def _standing(self, view: State[Any]) -> dict[Square, str]:
        """The fallen lie beneath the rest, and a mount beneath its rider."""
        minis = sorted(
            self._rules.display.miniatures(view), key=lambda one: (not view.figures[one.name].out, bool(one.mount))
        )
        return {
            at: f"{_FALLEN} " if view.figures[mini.name].out else self.tag(mini)
            for mini in minis
            for at in mini.base.squares()
        }

    def figures(self, view: State[Any]) -> Iterator[str]:
        intentions = self._rules.display.intentions(view)
        for mini in self._rules.display.miniatures(view):
            if out := view.figures[mini.name].out:
                yield f"{_FALLEN}  {mini.name} ({mini.side}) at {written(mini.base.corner)}: {out}"
                continue
            actions = sum(token != "spent" for token in mini.tokens)
            notes = [f"{actions} action{'s' * (actions != 1)}"] * bool(mini.tokens)
            notes += [] if mini.facing is None else [f"facing {COMPASS[mini.facing]}"]
            notes += [mini.look.pose] * (mini.look.pose != "standing")
            notes += ["badly wounded" if mini.health <= 0 else "wounded"] * (mini.health < 1)
            notes += [*mini.badges, *[f"riding {mini.mount}"] * bool(mini.mount)]
            notes += [f"engaged with {' and '.join(mini.engaged_with)}"] * bool(mini.engaged_with)
            notes += [_intent(one) for one in intentions if one.figure == mini.name]
            who = f"{self.tag(mini)} {mini.name} ({mini.side}) at {written(mini.base.corner)}"
            yield f"{who}: {', '.join(notes)}" if notes else who
        for thing in self._rules.display.dropped_items(view):
            yield f"On the ground at {written(thing.at)}: {thing.name}"
        for zone in marked_zones(view):
            yield f"{zone.label}: {written(zone.area.corner)} to {written(zone.area.squares()[-1])}"


def _intent(intention: DeclaredAction) -> str:
    target = f" against {intention.target}" if intention.target and intention.target not in intention.label else ""
    end = f" to {written(intention.route[-1].corner)}" if intention.route else ""
    return f"intent: {intention.label or intention.kind}{end}{target}"


def sheet(card: Card) -> Iterator[str]:
    yield f"{card.name} ({card.side}): {card.summary}"
    if card.gauges:
        yield "  " + "; ".join(f"{label} {now} of {full}" for label, now, full in card.gauges)
    for part in card.parts:
        hurt = f", {part.wound} wound" * (part.wound != "none")
        yield f"  {part.name.capitalize()}: {part.hit_points} of {part.full} HP, {part.armour} AP{hurt}"
    lists = {"Numbers": card.numbers, "Gear": card.gear, "Skills": card.skills, "Conditions": card.conditions}
    for heading, facts in lists.items():
        if facts:
            yield f"  {heading}: " + "; ".join(f"{fact.label} {fact.value}".strip() for fact in facts)


def _ground(board: Board, square: Square) -> str:
    symbol = board.map.symbol(square)
    return symbol + ("#" if symbol == "#" else str(board.map.level(square) or " "))


def _edges(board: Board, knows: Callable[[Square], bool]) -> dict[Wall, str]:
    marked = [
        *((wall, "|") for wall in board.map.walls),
        *((window, "!") for window in board.map.windows),
        *((door.wall, _DOORS[state]) for door, state in zip(board.map.doors, board.doors, strict=True)),
    ]
    return {edge: mark for wall, mark in marked for edge in wall.edges() if any(map(knows, _beside(edge)))}


def _beside(edge: Wall) -> tuple[Square, Square]:
    x1, y1, x2, y2 = edge
    return (min(x1, x2), min(y1, y2)), (max(x1, x2) - 1, max(y1, y2) - 1)
