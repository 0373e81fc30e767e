"""The areas of the figures' spells on open ground, for cutting out of paper."""

from collections.abc import Iterator

from game.board import areas
from game.board.base import METRES_PER_SQUARE, Base, Square
from game.board.board import Board
from game.board.map import Map
from game.engine.display import AreaTemplate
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
    half = max(size, spell.length) // METRES_PER_SQUARE + 1
    board, centre = Board(Map(("." * (2 * half + 1),) * (2 * half + 1))), (half, half)

    def from_centre(squares: list[Square]) -> tuple[Square, ...]:
        return tuple((x - half, y - half) for x, y in squares)

    if view.options.areas == "squares":
        yield f"{size} x {size} squares", from_centre(areas.block(board, centre, size))
    elif spell.shape == "cone":
        for way, towards in ("straight", (half + 1, half)), ("diagonal", (half + 1, half + 1)):
            cone = areas.cone(board, Base(*centre), towards, spell.length, size)
            yield f"{spell.length} m cone, {way}; the mark is the caster", from_centre(cone)
    else:
        yield f"{size} m radius", from_centre(areas.circle(board, centre, size))
