"""Who fights and what for, in words."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.engine.battle import Battle
from game.engine.display import Miniature
from game.engine.ruleset import Scenario
from game.engine.terms import Objectives, Terms
from game.render.miniature import portrait
from game.render.sides import SideStyle, side_styles
from game.ui import theme
from game.ui.canvas import Canvas, Column, Spot, cut_left, cut_right
from game.ui.dialogs import Dialog
from game.ui.options import Option
from game.ui.screen import Host
from game.ui.seats import Seats, seat_option
from game.ui.widgets import key_cap, side_tag


def objectives(orders: Objectives, terms: Terms) -> str:
    ways = []
    if orders.fell:
        ways.append(f"felling {orders.fell}")
    if orders.hold:
        ways.append(f"holding its marked ground for {counted(orders.hold_for, 'round')}")
    if orders.escape:
        ways.append(f"getting {counted(orders.escape, 'figure')} out by its exit")
    if orders.outlast:
        ways.append(f"lasting to the end of round {terms.round_limit}")
    text = f"Wins by {', by '.join(ways)}, or as the last side standing." if ways else "Wins as the last side standing."
    return text + (f" Breaks on losing {orders.rout}% of its figures." if orders.rout else "")


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def draw_briefing(column: Column, scenario: Scenario, seats: Seats | None = None) -> None:
    """With `seats`, each side also has a choice of who plays it."""
    for paragraph in paragraphs(scenario.briefing):
        column.paragraph(paragraph)
        column.skip()
    terms = scenario.start.terms
    # What one side keeps from another is not for the briefing to give away.
    secret = {name for unknown in scenario.start.hidden_info.values() for name in unknown.figures}
    miniatures = [mini for mini in scenario.rules.display.miniatures(scenario.start) if mini.name not in secret]
    for number, (side, style) in enumerate(side_styles(list(terms.sides)).items(), 1):
        column.skip(theme.GAP)
        row = column.take(column.canvas.px(36))
        if seats is not None:
            _draw_seat(column.canvas, row, seat_option(seats, side), str(number))
        _draw_side(column, row, side, style, [mini for mini in miniatures if mini.side == side])
        column.skip(3)
        column.paragraph(objectives(terms.sides[side], terms), colour=theme.QUIET)


def show_briefing(host: Host, battle: Battle) -> None:
    host.ask(Dialog(host, battle.scenario.title, partial(draw_briefing, scenario=battle.scenario), width=640))


def paragraphs(text: str) -> list[str]:
    """An author's own line breaks are only those of the file; a blank line starts a paragraph."""
    return [" ".join(part.split()) for part in text.split("\n\n") if part.strip()]


def _draw_seat(canvas: Canvas, row: pygame.Rect, option: Option, key: str) -> None:
    option.draw_values(canvas, cut_right(row, option.width(canvas)).inflate(0, -canvas.px(8)))
    if len(key) == 1:
        key_cap(canvas, cut_right(row, canvas.px(26)), key, theme.LIT)
    cut_right(row, canvas.gap)


def _draw_side(column: Column, row: pygame.Rect, side: str, style: SideStyle, miniatures: Sequence[Miniature]) -> None:
    canvas = column.canvas
    size = row.height
    side_tag(canvas, row, side, style.colour)
    fit = row.width // (size + canvas.px(3))
    shown = miniatures if len(miniatures) <= fit else miniatures[: max(0, fit - 1)]
    for mini in shown:
        _draw_portrait(column, cut_left(row, size + canvas.px(3)), mini, style)
    if len(shown) < len(miniatures):
        canvas.text(f"+{len(miniatures) - len(shown)}", row, theme.STRONG, theme.QUIET)


def _draw_portrait(column: Column, rect: pygame.Rect, mini: Miniature, style: SideStyle) -> None:
    if column.canvas.shows(rect):
        column.canvas.stamp(portrait(mini.look, style, rect.height), rect.center)
        column.canvas.add(Spot(rect, tip=lambda tip: tip.paragraph(mini.name, theme.STRONG)))
