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
from game.ui.battle.odds import table_width, write_table
from game.ui.battle.proposal import Proposal
from game.ui.canvas import Canvas, Column, cut_right
from game.ui.widgets import draw_meter, draw_popup_background, draw_rule, draw_tooltip, place_beside
from game.view.words import capital, percent

_CHANCES_AT_A_GLANCE, _METER, _NARROWEST_TABLE = 3, 64, 360
_WEIGHT_OF_A_PARTY = 4  # hiding one of the figures in question is as bad as hiding this many marks


def draw_note(
    canvas: Canvas,
    proposal: Proposal,
    anchor: pygame.Rect,
    camera: Camera,
    scene: Scene,
    choices: Choices,
    within: pygame.Rect,
    panels: Sequence[pygame.Rect],
) -> None:
    """Draw the note beside `anchor`, clear of the figures in question and of the `panels` that lie over the map."""
    parties = [
        name
        for name in (choices.question.figure, choices.question.about, proposal.answer.target)
        if name in scene.places
    ]
    avoiding = [scene.rect(camera, name) for name in (*parties * _WEIGHT_OF_A_PARTY, *scene.places)]
    avoiding += proposal.covers(camera, scene)
    if text := proposal.one_line:
        style, colour = (theme.SMALL, theme.GRAVE) if proposal.refusal else (theme.STRONG, theme.TEXT)
        size = min(canvas.width_of(text, style) + canvas.px(16), within.width), canvas.px(26)
        box = place_beside(size, anchor, canvas.gap, within, avoiding, panels)
        draw_popup_background(canvas, box)
        canvas.text(text, box, style, colour, "center")
    elif proposal.forecast and proposal.forecast.table and pygame.key.get_mods() & pygame.KMOD_SHIFT:
        _draw_full_odds(canvas, proposal, proposal.forecast.table, anchor, within, avoiding, panels)
    else:
        draw_tooltip(
            canvas, partial(_write_note, proposal=proposal, book=choices.book), anchor, within, avoiding, panels
        )


def _draw_full_odds(
    canvas: Canvas,
    proposal: Proposal,
    table: OddsTable,
    anchor: pygame.Rect,
    within: pygame.Rect,
    avoiding: Sequence[pygame.Rect],
    panels: Sequence[pygame.Rect],
) -> None:
    def content(column: Column) -> None:
        column.paragraph(proposal.title, theme.STRONG)
        if proposal.refusal:
            column.paragraph(proposal.refusal.reason, colour=theme.GRAVE)
        write_table(column, table)
        whole, tabled = proposal.forecast or Forecast(), [row.chances[table.likeliest] for row in table.rows]
        column.skip(4)
        for label, chance in whole.chances:
            if not any(math.isclose(chance, shown, abs_tol=1e-9) for shown in tabled):
                column.pair(capital(label), percent(chance), theme.SMALL)
        _write_forecast(column, replace(whole, chances=()))

    within = within.inflate(-2 * canvas.gap, -2 * canvas.gap)
    width = min(max(table_width(canvas, table), canvas.px(_NARROWEST_TABLE)) + 2 * canvas.pad, within.width)
    height = min(canvas.height_of(content, width - 2 * canvas.pad) + 2 * canvas.pad, within.height)
    box = place_beside((width, height), anchor, canvas.pad, within, avoiding, panels)
    draw_popup_background(canvas, box)
    with canvas.clipped(box.inflate(0, -canvas.pad)):
        content(Column(canvas, canvas.inside(box)))


def _write_note(column: Column, proposal: Proposal, book: Mapping[str, Rule]) -> None:
    column.paragraph(proposal.title, theme.STRONG, theme.QUIET if proposal.refusal else theme.TEXT)
    if proposal.refusal:
        column.paragraph(proposal.refusal.reason, colour=theme.GRAVE)
    else:
        column.paragraph(proposal.hint, theme.SMALL, theme.QUIET)
    whole = proposal.forecast or Forecast()
    is_in_full = pygame.key.get_mods() & pygame.KMOD_SHIFT
    forecast = whole if is_in_full else _shortened(whole)
    _write_forecast(column, forecast)
    if proposal.plan and proposal.plan.dangers:
        *others, last = dict.fromkeys(foe for _, foe in proposal.plan.dangers)
        foes = f"{', '.join(others)} and {last}" if others else last
        column.paragraph(f"{foes} may strike on the way.", theme.SMALL, theme.GRAVE)
    rule = book.get(proposal.refusal.rule if proposal.refusal else proposal.choice.wording.rule)
    if rule and is_in_full and whole == _shortened(whole):  # both would not fit
        column.skip()
        draw_rule(column, rule)
    elif rule and proposal.refusal:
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
    if more or proposal.handling:
        column.skip(4)
        column.paragraph(proposal.handling, theme.SMALL, theme.FAINT)
        column.paragraph(more, theme.SMALL, theme.FAINT)


def _shortened(forecast: Forecast) -> Forecast:
    """Return the first few chances and facts of a forecast, since the whole would hide half the map."""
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
            draw_meter(canvas, bar.inflate(0, canvas.px(4 if number else 8) - bar.height), chance, colour)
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
