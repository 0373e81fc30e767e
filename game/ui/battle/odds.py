"""Odds set side by side: an attack against each defence, or each answer to an attack."""

from functools import partial

import pygame

from game.engine.display import OddsRow, OddsTable
from game.render.camera import Camera
from game.render.scene import Scene
from game.ui import theme
from game.ui.battle.choices import Choices, capital, percent
from game.ui.canvas import Canvas, Column, cut_left
from game.ui.widgets import floating

_CELL, _MOST_COLUMNS = 62, 6


def table_width(canvas: Canvas, table: OddsTable) -> int:
    labels = max(canvas.width_of(capital(row.label), theme.SMALL) for row in table.rows)
    return labels + canvas.gap + len(table.columns) * _cell_width(canvas, table)


def write_table(column: Column, table: OddsTable) -> None:
    """The likeliest column is picked out, if there is one."""
    canvas = column.canvas
    cell = _cell_width(canvas, table)
    left = column.left + column.width - cell * len(table.columns)
    headings = [canvas.wrapped(text, theme.LABEL, cell - canvas.px(4)) for text in table.columns]
    line, depth = canvas.type(theme.LABEL).line, max(map(len, headings))
    head = column.take(depth * line + canvas.px(3))
    for number, lines in enumerate(headings):
        for place, text in enumerate(lines, depth - len(lines)):
            rect = pygame.Rect(left + number * cell, head.top + place * line, cell, line)
            canvas.text(text, rect, theme.LABEL, theme.GOLD if number == table.likeliest else theme.TEXT, "center")
    for place, (label, chances) in enumerate(table.rows):
        row = column.take(line + canvas.px(2))
        if place % 2 == 0:
            canvas.fill(row.inflate(canvas.px(8), 0), theme.RAISED)
        canvas.text(capital(label), cut_left(row, left - row.left), theme.SMALL, theme.QUIET if place else theme.TEXT)
        for number, chance in enumerate(chances):
            colour = theme.FAINT if not chance else theme.GOLD if number == table.likeliest else theme.TEXT
            canvas.text(percent(chance), cut_left(row, cell), theme.SMALL if place else theme.LABEL, colour, "center")


def comparison(choices: Choices) -> OddsTable | None:
    """For a reaction whose answers are different ways of meeting the same thing, and so lead with the same chance."""
    if choices.question.about is None or len(choices.legal) > _MOST_COLUMNS:
        return None
    forecasts = {choice.wording.label: choices.forecast(choice.answer) for choice in choices.legal}
    odds = {label: dict(forecast.chances) for label, forecast in forecasts.items() if forecast and forecast.chances}
    if len(odds) < 2 or len({next(iter(chances)) for chances in odds.values()}) > 1:
        return None
    labels = dict.fromkeys(label for chances in sorted(odds.values(), key=len, reverse=True) for label in chances)
    rows = (OddsRow(label, tuple(chances.get(label, 0) for chances in odds.values())) for label in labels)
    return OddsTable(tuple(odds), tuple(rows), likeliest=-1)


def draw_comparison(canvas: Canvas, room: pygame.Rect, choices: Choices, camera: Camera, scene: Scene) -> None:
    """In whichever corner of the map hides least."""
    if not (table := comparison(choices)):
        return
    room, content = room.inflate(-2 * canvas.gap, -2 * canvas.gap), partial(write_table, table=table)
    width = min(table_width(canvas, table) + 2 * canvas.pad, room.width)
    box = pygame.Rect(0, 0, width, canvas.height_of(content, width - 2 * canvas.pad) + 2 * canvas.pad)
    parties = choices.question.figure, choices.question.about

    def hidden(place: pygame.Rect) -> int:
        return sum(
            100 if name in parties else 1 for name in scene.places if place.colliderect(scene.rect(camera, name))
        )

    corners = ("bottomleft", "bottomright", "topright", "topleft")
    box = min((box.move_to(**{corner: getattr(room, corner)}) for corner in corners), key=hidden)
    floating(canvas, box)
    content(Column(canvas, canvas.inside(box)))


def _cell_width(canvas: Canvas, table: OddsTable) -> int:
    longest = max(canvas.width_of(word, theme.LABEL) for text in table.columns for word in text.split())
    return max(canvas.px(_CELL), longest + canvas.px(8))
