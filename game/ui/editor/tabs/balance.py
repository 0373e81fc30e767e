"""The Balance tab, which has the computer fight the battle many times and shows the results."""

import os
import threading
from contextlib import closing
from functools import partial
from queue import SimpleQueue

import pygame

from game.board.base import Base
from game.bot.simulation import Summary, play_batch
from game.bot.tally import Tally
from game.engine.ruleset import Scenario
from game.files.crash_recovery import log_error
from game.render.overlays import DANGER, GOLD, IVORY, Shading, shade
from game.render.shapes import Point, draw_centred
from game.render.sides import Colour, mixed, side_styles
from game.render.text import TextStyle, outlined_text_image
from game.ui import theme
from game.ui.canvas import Column, Spot, cut_left, cut_right
from game.ui.controls import draw_buttons, draw_choice, draw_heading, draw_remark
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts.contents import Contents
from game.ui.editor.playtest import playable
from game.ui.editor.tabs.base import EditorTab
from game.ui.widgets import Button, draw_meter, text_tip

_COUNTS = {str(count): count for count in (20, 100, 500)}
_HEAT_SHADES = [Shading(mixed(GOLD, DANGER, step / 4), 0.3 + step / 9, is_edged=False) for step in range(5)]
_SMALLEST_NUMBERED = 24  # pixels a square


class BalanceRun:
    """Battles fought in other processes. A thread passes each result on, and only the window's thread counts them."""

    def __init__(self, scenario: Scenario, contents: Contents, count: int) -> None:
        self.contents, self.count, self.tally = contents, count, Tally(scenario)
        self.report, self.failure = self.tally.report(), ""
        self.is_running = True
        self._results: SimpleQueue[Summary | None] = SimpleQueue()
        threading.Thread(target=self._run_battles, args=(scenario,), daemon=True).start()

    def stop(self) -> None:
        """Stop fighting battles, and keep the results so far."""
        self.is_running = False

    def update(self) -> None:
        """Count the results that have come in since the last frame."""
        while self.is_running and not self._results.empty():
            if summary := self._results.get():
                self.report = self.tally.add([summary]).report()
            else:
                self.stop()

    def _run_battles(self, scenario: Scenario) -> None:
        """Run the battles and queue each result, and then None. This runs on its own thread."""
        levels, jobs = dict.fromkeys(scenario.start.terms.sides, "quick"), min(max((os.cpu_count() or 1) - 1, 1), 8)
        try:
            with closing(play_batch(scenario, levels, self.count, 0, jobs, apart=True)) as fought:
                for summary in fought:
                    if not self.is_running:
                        return
                    self._results.put(summary)
        except Exception as error:  # whatever stops a worker, the panel must not wait for ever
            self.failure = f"The battles stopped early, on an unexpected error. {log_error(error)}"
        finally:
            self._results.put(None)


class BalanceTab(EditorTab):
    name = "Balance"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._count = 100
        self.batch: BalanceRun | None = None

    @property
    def status_hint(self) -> str:
        if self.batch:
            return "The map shows where figures fell: the redder, the more often."
        return "The computer plays every side. You can go on editing meanwhile."

    @property
    def is_running(self) -> bool:
        return self.batch is not None and self.batch.is_running

    def shortcut_buttons(self) -> list[Button]:
        if self.batch and self.batch.is_running:
            return [Button("Stop", self.batch.stop, "B")]
        return [Button(f"Fight {self._count} battles", self._start_battles, "B", is_main=True)]

    def clear_results(self) -> None:
        """Stop any battles that are running, and drop the results."""
        if self.batch:
            self.batch.stop()
        self.batch = None

    def _start_battles(self) -> None:
        if scenario := playable(self.context):
            self.batch = BalanceRun(scenario, self.context.contents, self._count)

    def draw_controls(self, column: Column) -> None:
        canvas, batch = column.canvas, self.batch
        draw_choice(column, _COUNTS, self._count, partial(setattr, self, "_count"))
        draw_buttons(column, *self.shortcut_buttons())
        if not batch:
            draw_remark(column, "See how often each side wins, who is likely to fall, and where.")
            return
        report, styles = batch.report, side_styles([*self.context.sides, *batch.report["wins"]])
        if batch.is_running:
            draw_meter(canvas, column.take(canvas.px(4)), report["battles"] / batch.count, theme.GOLD)
        column.paragraph(batch.failure, theme.SMALL, theme.GRAVE)
        if batch.contents != self.context.contents:
            column.paragraph("The scenario has changed since these battles.", theme.SMALL, theme.BAD)
        draw_heading(column, f"Wins in {report['battles']}" if report["battles"] else "Fighting the first battle")
        if not report["battles"]:
            return
        for side, odds in report["win_rates"].items():
            low, high = odds["interval"]
            _draw_rate_bar(column, side, odds["rate"], styles[side].colour, f"95% interval: {low:.0%} to {high:.0%}.")
        draw_remark(column, f"{report['draws']} drawn. {report['rounds']['mean']:.1f} rounds on average.")
        draw_heading(column, "Risk of going down")
        for name, fate in sorted(report["figures"].items(), key=lambda item: item[1]["side"]):
            detail = f"{name} is wounded in {fate['wounded']:.0%} of battles, and killed in {fate['killed']:.0%}."
            _draw_rate_bar(column, name, fate["downed"], styles[fate["side"]].colour, detail)

    def draw_on_map(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        """Shade each square by how many figures fell there in the simulated battles, and number it if there is room."""
        camera, falls = self.context.camera, self.batch.tally.falls if self.batch else {}
        most = max(falls.values(), default=1)
        for square, count in falls.items():
            if square in self.context.map:
                shade(surface, camera, [square], _HEAT_SHADES[(len(_HEAT_SHADES) * count - 1) // most])
                if camera.scale >= _SMALLEST_NUMBERED:
                    number = outlined_text_image(str(count), TextStyle(camera.scale // 3 + 2, bold=True), IVORY)
                    draw_centred(surface, number, camera.rect(Base(*square)).center)


def _draw_rate_bar(column: Column, label: str, share: float, colour: Colour, detail: str) -> None:
    """Draw a row with a label, a bar and `share` as a percentage. `detail` is its tooltip."""
    canvas = column.canvas
    row = column.take(canvas.px(22))
    whole = row.copy()
    canvas.text(label, cut_left(row, canvas.px(112)))
    canvas.text(f"{share:.0%}", cut_right(row, canvas.px(44)), theme.STRONG, align="midright")
    draw_meter(canvas, row.inflate(-canvas.gap, canvas.px(8) - row.height), share, theme.legible(colour))
    canvas.add(Spot(whole, tip=text_tip(detail)))
