"""The note beside the pointer: what a click would do and its odds, or why it cannot be done."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pygame

from game.engine.display import Forecast, OddsTable, Rule
from game.render.camera import Camera
from game.render.scene import Scene
from game.ui import theme
from game.ui.battle.choices import Choices
from game.ui.battle.intent import Intent
from game.ui.battle.odds import table_width, write_table
from game.ui.canvas import Canvas, Column, cut_right
from game.ui.widgets import beside, explain, floating, meter, tooltip
from game.view.words import capital, percent

_CHANCES_AT_A_GLANCE, _METER, _NARROWEST_TABLE = 3, 64, 360
_WEIGHT_OF_A_PARTY = 4  # hiding one of the figures in question is as bad as hiding this many marks


def draw_note(
    canvas: Canvas,
    intent: Intent,
    anchor: pygame.Rect,
    camera: Camera,
    scene: Scene,
    choices: Choices,
    within: pygame.Rect,
    panels: Sequence[pygame.Rect],
) -> None:
    """`panels` lie over the map, and must stay readable."""
    parties = [
        name for name in (choices.question.figure, choices.question.about, intent.answer.target) if name in scene.places
    ]
    avoiding = [scene.rect(camera, name) for name in (*parties * _WEIGHT_OF_A_PARTY, *scene.places)]
    avoiding += intent.covers(camera, scene)
    if text := intent.one_line:
        style, colour = (theme.SMALL, theme.GRAVE) if intent.refusal else (theme.STRONG, theme.TEXT)
        size = min(canvas.width_of(text, style) + canvas.px(16), within.width), canvas.px(26)
        box = beside(size, anchor, canvas.gap, within, avoiding, panels)
        floating(canvas, box)
        canvas.text(text, box, style, colour, "center")
    elif intent.forecast and intent.forecast.table and pygame.key.get_mods() & pygame.KMOD_SHIFT:
        _draw_in_full(canvas, intent, intent.forecast.table, anchor, within, avoiding, panels)
    else:
        tooltip(canvas, partial(_write, intent=intent, book=choices.book), anchor, within, avoiding, panels)


def _draw_in_full(
    canvas: Canvas,
    intent: Intent,
    table: OddsTable,
    anchor: pygame.Rect,
    within: pygame.Rect,
    avoiding: Sequence[pygame.Rect],
    panels: Sequence[pygame.Rect],
) -> None:
    def content(column: Column) -> None:
        column.paragraph(intent.title, theme.STRONG)
        if intent.refusal:
            column.paragraph(intent.refusal.reason, colour=theme.GRAVE)
        write_table(column, table)
        whole, tabled = intent.forecast or Forecast(), [row.chances[table.likeliest] for row in table.rows]
        column.skip(4)
        for label, chance in whole.chances:
            if not any(math.isclose(chance, shown, abs_tol=1e-9) for shown in tabled):
                column.pair(capital(label), percent(chance), theme.SMALL)
        _write_forecast(column, replace(whole, chances=()))

    within = within.inflate(-2 * canvas.gap, -2 * canvas.gap)
    width = min(max(table_width(canvas, table), canvas.px(_NARROWEST_TABLE)) + 2 * canvas.pad, within.width)
    height = min(canvas.height_of(content, width - 2 * canvas.pad) + 2 * canvas.pad, within.height)
    box = beside((width, height), anchor, canvas.pad, within, avoiding, panels)
    floating(canvas, box)
    with canvas.clipped(box.inflate(0, -canvas.pad)):
        content(Column(canvas, canvas.inside(box)))


def _write(column: Column, intent: Intent, book: Mapping[str, Rule]) -> None:
    column.paragraph(intent.title, theme.STRONG, theme.QUIET if intent.refusal else theme.TEXT)
    if intent.refusal:
        column.paragraph(intent.refusal.reason, colour=theme.GRAVE)
    else:
        column.paragraph(intent.hint, theme.SMALL, theme.QUIET)
    whole = intent.forecast or Forecast()
    is_in_full = pygame.key.get_mods() & pygame.KMOD_SHIFT
    forecast = whole if is_in_full else _gist(whole)
    _write_forecast(column, forecast)
    if intent.plan and intent.plan.dangers:
        *others, last = dict.fromkeys(foe for _, foe in intent.plan.dangers)
        foes = f"{', '.join(others)} and {last}" if others else last
        column.paragraph(f"{foes} may strike on the way.", theme.SMALL, theme.GRAVE)
    rule = book.get(intent.refusal.rule if intent.refusal else intent.choice.wording.rule)
    if rule and is_in_full and whole == _gist(whole):  # both would not fit
        column.skip()
        explain(column, rule)
    elif rule and intent.refusal:
        column.paragraph(f"Rule: {rule.title}", theme.SMALL, theme.QUIET)
    more = (
        ""
        if is_in_full
        else "Shift: all the odds"
        if forecast != whole or whole.table
        else "Shift: the rule"
        if rule
        else ""
    )
    if more or intent.handling:
        column.skip(4)
        column.paragraph(intent.handling, theme.SMALL, theme.FAINT)
        column.paragraph(more, theme.SMALL, theme.FAINT)


def _gist(forecast: Forecast) -> Forecast:
    """The whole of an attack's forecast would hide half the map."""
    asides = [fact for fact in forecast.facts if fact.tone == "quiet"][1:]
    facts = tuple(fact for fact in forecast.facts if fact not in asides)
    return replace(forecast, chances=forecast.chances[:_CHANCES_AT_A_GLANCE], facts=facts)


def _write_forecast(column: Column, forecast: Forecast) -> None:
    canvas = column.canvas
    for number, (label, chance) in enumerate(forecast.chances):
        style, colour = (theme.SMALL, theme.QUIET) if number else (theme.HEADING, theme.GOLD)
        row = column.line(style)
        canvas.text(percent(chance), cut_right(row, canvas.px(52)), style, theme.TEXT if number else colour, "midright")
        label_style = style if number else theme.STRONG
        if canvas.width_of(label, label_style) + canvas.px(_METER + theme.GAP) <= row.width:
            bar = cut_right(row, canvas.px(_METER))
            meter(canvas, bar.inflate(0, canvas.px(4 if number else 8) - bar.height), chance, colour)
        canvas.text(capital(label), row, label_style, colour if number else theme.TEXT)
    if forecast.facts:
        column.skip(4)
        canvas.fill(column.take(canvas.px(1)), theme.LIT)
        column.skip(4)
    for fact in forecast.facts:
        column.pair(capital(fact.label), fact.value, theme.SMALL, theme.TONES[fact.tone])
    if forecast.at_risk:
        column.skip(3)
        column.paragraph(f"At risk: {', '.join(forecast.at_risk)}", theme.SMALL, theme.GRAVE)
