"""The result of a battle as a guest is shown it, from the seat's last records."""

from game.render.miniature import portrait
from game.render.scene import Scene
from game.ui import theme
from game.ui.canvas import Column, cut_left
from game.ui.widgets import draw_side_tag
from game.view.words import capital


def draw_result(column: Column, result: str, scene: Scene) -> None:
    """Draw who won and why, and what became of each figure on the map."""
    canvas, position = column.canvas, scene.position
    column.paragraph(result, theme.HEADING)
    for side, style in scene.styles.items():
        column.skip(theme.PAD)
        draw_side_tag(canvas, column.take(canvas.px(30)), side, style.colour)
        for mini in (mini for mini in position.miniatures if mini.side == side):
            row = column.take(canvas.px(34))
            face = cut_left(row, row.height + canvas.gap)
            if canvas.shows(face):
                canvas.surface.blit(portrait(mini.look, style, face.height - canvas.px(2)), face)
            fate = position.fallen.get(mini.name)
            state, colour = (capital(fate), theme.GRAVE) if fate else ("Still fighting", theme.GOOD)
            canvas.text(mini.name, cut_left(row, row.width // 2), theme.STRONG)
            canvas.text(state, row, colour=colour, align="midright")
