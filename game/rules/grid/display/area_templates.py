"""The areas of the figures' spells on open ground, for cutting out of paper."""

from collections.abc import Iterator
from functools import partial

from game.board import areas
from game.board.base import Base, Square
from game.board.board import Board
from game.engine.display import AreaTemplate
from game.rules.common.display.threats import area_on_open_ground
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import GridState
from game.rules.grid.play.magic.targets import magnitudes


def area_templates(view: GridState) -> list[AreaTemplate]:
    castings = dict.fromkeys(
        (spell, magnitude)
        for figure in view.figures.values()
        for spell in figure.profile.spells
        if spell.shape not in ("", "map")
        for magnitude in magnitudes(figure, spell)
    )
    found: dict[tuple[str, tuple[Square, ...]], AreaTemplate] = {}
    for spell, magnitude in castings:
        name = spell.name.capitalize() + f" {magnitude}" * spell.grows
        for note, squares in _shapes(view, spell, spell.area * spell.times(magnitude)):
            found.setdefault((spell.name, squares), AreaTemplate(name, note, squares))
    return list(found.values())


def _shapes(view: GridState, spell: Spell, size: int) -> Iterator[tuple[str, tuple[Square, ...]]]:
    if spell.shape == "painted":
        yield f"any {spell.area**2} joined squares", tuple(Base(0, 0, spell.area, spell.area).squares())
        return
    on_open_ground = partial(area_on_open_ground, max(size, spell.length))

    def cone(dy: int, board: Board, at: Square) -> list[Square]:
        return areas.cone(board, Base(*at), (at[0] + 1, at[1] + dy), spell.length, size)

    if view.options.areas == "squares":
        yield f"{size} x {size} squares", on_open_ground(lambda board, at: areas.block(board, at, size))
    elif spell.shape == "cone":
        for way, dy in ("straight", 0), ("diagonal", 1):
            yield f"{spell.length} m cone, {way}; the mark is the caster", on_open_ground(partial(cone, dy))
    else:
        yield f"{size} m radius", on_open_ground(lambda board, at: areas.circle(board, at, size))
