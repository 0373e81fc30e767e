"""Prints a card for each figure, with boxes to cross off as it loses hit points."""

from collections.abc import Sequence
from dataclasses import replace

from game.engine.display import BodyPart, Card, Fact, Gauge
from game.export.options import Work
from game.export.painter import ExportPainter
from game.export.paper import ACCENT, INK, QUIET, RULE, TINT, WHITE, Box, Paper, Style
from game.export.tiling import MARGIN
from game.render.miniature import portrait

_GAP, _PAD, _HEAD, _NUMBERS, _ROW = 4, 3, 16, 9, 4.3
_NUMBERS_IN_A_ROW = 6
_TICK = 2.5  # from one hit point's box to the next
_TEXT, _STRONG, _LABEL = Style(7.5), Style(7.5, True), Style(6, colour=QUIET)


def print_roster(paper: Paper, painter: ExportPainter) -> Work[None]:
    """Add pages with the cards, two to a row, in the order of their sides."""
    sides = painter.contents.position.sides
    by_side = sorted(painter.contents.cards, key=lambda card: sides.index(card.side))
    room, y = None, 0.0
    for first in range(0, len(by_side), 2):
        cards = by_side[first : first + 2]
        width = (paper.upright[0] - 2 * MARGIN - _GAP) / 2
        height = max(_card_height(card, width) for card in cards)
        if not room or y + height > room.y + room.height:
            room = paper.headed_page("Roster", "Cross off a box for each point lost.", is_first=not first)
            y = room.y
        for number, card in enumerate(cards):
            with paper.moved((room.x + number * (width + _GAP), y), min(1, room.height / height)):
                _draw_card(paper, painter, card, width, height)
            yield first / len(by_side)
        y += height + _GAP


def _card_height(card: Card, width: float) -> float:
    """Return the height in millimetres that a card needs at this width."""
    rows = len(card.gauges) + len(card.parts) + bool(card.parts) + len(card.gear)
    numbers = -(-len(card.numbers) // _NUMBERS_IN_A_ROW)
    return _HEAD + numbers * _NUMBERS + rows * _ROW + len(_skill_and_condition_lines(card, width)) * _TEXT.line + 6


def _skill_and_condition_lines(card: Card, width: float) -> list[str]:
    """Return the card's skills and conditions as lines of text, never parting a label from its value."""
    lines: list[str] = []
    for fact in (*card.skills, *card.conditions):
        text = f"{fact.label} {fact.value}".strip()
        if lines and _TEXT.width_of(f"{lines[-1]}  ·  {text}") <= width - 2 * _PAD:
            lines[-1] += f"  ·  {text}"
        else:
            lines.append(text)
    return lines


def _draw_card(paper: Paper, painter: ExportPainter, card: Card, width: float, height: float) -> None:
    """Draw one figure's card, with its top left corner at (0, 0)."""
    style, mini = painter.scene.styles[card.side], painter.scene.miniatures.get(card.name)
    paper.box(Box(0, 0, width, _HEAD), TINT)
    paper.box(Box(0, 0, width, 1.2), style.colour)
    if mini:
        paper.sprite(portrait(replace(mini.look, pose="standing"), style, 128), Box(_PAD - 1, 2.2, 12.8, 12.8))
    left, remark = _PAD + 14, painter.contents.figure_labels.get(card.name, "")
    paper.text(remark.upper(), (width - _PAD, 6.6), Style(6.5, True, ACCENT), "right")
    paper.text(card.name, (left, 6.8), Style(11, True), width=width - left - _PAD - 16 * bool(remark))
    riding = f", riding {mini.mount}" if mini and mini.mount else ""
    paper.text(card.side + riding, (left, 10.6), _TEXT, width=width - left - _PAD)
    paper.text(card.summary, (left, 14), Style(6.5, colour=QUIET), width=width - left - _PAD)
    y = _draw_gauges(paper, card.gauges, _draw_numbers(paper, card.numbers, _HEAD, width), width)
    y = (_draw_hit_locations(paper, card.parts, y, width) if card.parts else y) + 1
    for fact in card.gear:
        room = width - 2 * _PAD
        paper.text(fact.label, (_PAD, y + 3.1), _STRONG, width=max(room - _TEXT.width_of(fact.value) - 2, room / 3))
        paper.text(fact.value, (width - _PAD, y + 3.1), _TEXT, "right", width=0.64 * room)
        y += _ROW
    paper.line([(_PAD, y + 0.8), (width - _PAD, y + 0.8)], RULE, 0.15)
    for number, line in enumerate(_skill_and_condition_lines(card, width), 1):
        paper.text(line, (_PAD, y + 1.2 + number * _TEXT.line), _TEXT, width=width - 2 * _PAD)
    paper.box(Box(0, 0, width, height), edge=RULE, width=0.3)


def _draw_numbers(paper: Paper, numbers: Sequence[Fact], y: float, width: float) -> float:
    """Draw a card's labelled numbers in rows from `y` down, and return the y below them."""
    for first in range(0, len(numbers), _NUMBERS_IN_A_ROW):
        row = numbers[first : first + _NUMBERS_IN_A_ROW]
        each = (width - 2 * _PAD) / len(row)
        for number, fact in enumerate(row):
            x = _PAD + (number + 0.5) * each
            value = Style(min(9.5, 9.5 * (each - 1) / max(Style(9.5, True).width_of(fact.value), 1)), True)
            paper.text(fact.label, (x, y + 3.3), _LABEL, "centre", each)
            paper.text(fact.value, (x, y + 7.3), value, "centre")
        y += _NUMBERS
    paper.line([(_PAD, y), (width - _PAD, y)], RULE, 0.15)
    return y


def _draw_gauges(paper: Paper, gauges: Sequence[Gauge], y: float, width: float) -> float:
    """Draw a row of boxes for each gauge, such as hit points, from `y` down, and return the y below them."""
    points, ticks = _PAD + 24, _PAD + 28
    for gauge in gauges:
        paper.text(gauge.label, (_PAD, y + 3.3), _TEXT, width=points - _PAD - 3)
        paper.text(str(gauge.full), (points, y + 3.3), _STRONG, "centre")
        _draw_point_boxes(paper, gauge.now, gauge.full, Box(ticks, y + 0.2, width - _PAD - 0.5 - ticks, _ROW))
        y += _ROW
    return y


def _draw_hit_locations(paper: Paper, parts: Sequence[BodyPart], y: float, width: float) -> float:
    """Draw the table of hit locations from `y` down, and return the y below it."""
    dice, name, armour, points, ticks = _PAD + 4.5, _PAD + 11, _PAD + 34, _PAD + 41, _PAD + 46
    paper.text("Location", (name, y + 3.3), _LABEL)
    for x, heading in (dice, "Roll"), (armour, "AP"), (points, "HP"):
        paper.text(heading, (x, y + 3.3), _LABEL, "centre")
    for number, part in enumerate(parts):
        y += _ROW
        if number % 2 == 0:
            paper.box(Box(_PAD, y, width - 2 * _PAD, _ROW), TINT)
        paper.text(part.dice, (dice, y + 3.1), _TEXT, "centre")
        paper.text(part.name.capitalize(), (name, y + 3.1), _TEXT, width=armour - name - 2)
        paper.text(str(part.armour or "-"), (armour, y + 3.1), _TEXT, "centre")
        paper.text(str(part.full), (points, y + 3.1), _STRONG, "centre")
        _draw_point_boxes(paper, part.hit_points, part.full, Box(ticks, y, width - _PAD - 0.5 - ticks, _ROW))
    return y + _ROW


def _draw_point_boxes(paper: Paper, left: int, full: int, room: Box) -> None:
    """Draw `full` boxes, with all but `left` filled in. If two rows will not hold them, draw a line to write on."""
    for step, rows in (_TICK, 1), (0.75 * _TICK, 2):
        if (in_a_row := -(-full // rows)) * step <= room.width:
            top = room.y + (room.height - rows * step) / 2 + 0.2
            for point in range(full):
                row, place = divmod(point, in_a_row)
                box = Box(room.x + place * step, top + row * step, step - 0.4, step - 0.4)
                paper.box(box, QUIET if point < full - left else WHITE, INK, 0.12)
            return
    paper.text(f"{left} left" * (left < full), (room.x, room.y + 3.1), _TEXT)
    paper.line([(room.x, room.y + 3.6), (room.x + room.width, room.y + 3.6)], QUIET, 0.12)
