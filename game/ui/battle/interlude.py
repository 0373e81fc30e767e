"""What the window says when no player has a question to answer."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.engine.dice import Roll
from game.render.sides import Colour
from game.ui import theme
from game.ui.battle import bar
from game.ui.battle.log import Log
from game.ui.battle.play import Play
from game.ui.canvas import Action, Canvas, cut_top
from game.ui.result import verdict
from game.ui.screen import Host
from game.ui.widgets import Button, press

_DIGITS = frozenset("0123456789")


class Interlude:
    def __init__(self, host: Host, play: Play, log: Log, show_result: Action) -> None:
        self._host, self._play, self._log, self._show_result = host, play, log, show_result

    @property
    def buttons(self) -> list[Button]:
        play, question = self._play, self._play.battle.question
        if play.decision:
            return []
        buttons = []
        if play.playback.is_behind:
            buttons.append(Button("Skip", play.skip, "Space"))
        elif play.awaited:
            buttons.append(Button(f"Hand over to {play.awaited}", play.hand_over, "Space", is_main=True))
        elif isinstance(question, Roll):
            buttons.append(Button("Enter the roll", partial(self._ask_for_roll, question), "Enter", is_main=True))
        elif question is None:
            buttons.append(Button("Result", self._show_result, "Enter", is_main=True))
        if question and not play.viewpoint.humans:
            # It comes first, so that it stays under the pointer while Skip comes and goes.
            label = "Play on" if play.is_paused else "Pause"
            buttons.insert(0, Button(label, play.toggle_pause, "P", is_main=play.is_paused))
        return buttons

    def on_key(self, key: str) -> bool:
        """Says whether the key was its own. A digit begins the total of a roll."""
        play, question = self._play, self._play.battle.question
        if key in _DIGITS and isinstance(question, Roll) and not (play.playback.is_behind or play.awaited):
            self._ask_for_roll(question, key)
            return True
        return press(self.buttons, key)

    def draw(self, canvas: Canvas, rect: pygame.Rect) -> None:
        side, prompt = self._prompt()
        colour = self._play.playback.scene.styles[side].colour if side else theme.EDGE
        _, room = bar.draw_prompt(canvas, rect, side, colour, prompt)
        buttons = self.buttons
        for button, place in zip(buttons, bar.flow(canvas, room, buttons), strict=False):
            button.draw(canvas, place)

    def _prompt(self) -> tuple[str, str]:
        play, battle = self._play, self._play.battle
        question = battle.question
        if play.playback.is_behind:
            latest = self._log.latest(play.playback.eyes)
            return (play.playback.eyes[0], f"Since you last looked: {latest}") if play.is_recapping else ("", latest)
        if play.awaited:
            return play.awaited, "Next to act. Hand over when you have seen enough."
        if isinstance(question, Roll):
            roll = self._as_known(question)
            side = "" if roll != question else battle.state.figures[roll.figure].side
            return side, f"{roll.figure}: roll {roll.dice}D{roll.sides}, {roll.purpose}.{roll.needs}"
        if question:
            return question.side, "Paused" if play.is_paused else "Thinking…"
        return "", f"{verdict(battle.outcome)}. {battle.outcome.reason}" if battle.outcome else ""

    def _as_known(self, roll: Roll) -> Roll:
        is_seen = roll.figure in self._play.playback.scene.view.figures
        return roll if is_seen else roll._replace(figure="Someone", purpose="out of sight", at_most=None)

    def _ask_for_roll(self, roll: Roll, typed: str = "") -> None:
        from game.ui.forms import RollDialog

        roll = self._as_known(roll)
        note = f"Roll {roll.dice}D{roll.sides} for {roll.figure} ({roll.purpose}), and type the total.{roll.needs}"
        self._host.ask(RollDialog(self._host, roll, note, typed, self._play.answer))


def draw_blank(canvas: Canvas, side: str, colour: Colour, buttons: Sequence[Button]) -> None:
    """All that shows while the screen passes from one player to another."""
    canvas.fill(canvas.rect, theme.BACKDROP)
    room = canvas.rect.inflate(-2 * canvas.pad, canvas.px(220) - canvas.rect.height)
    canvas.text(f"Over to {side}", cut_top(room, canvas.px(56)), theme.DISPLAY, theme.legible(colour), "center")
    canvas.fill(cut_top(room, canvas.px(3)).inflate(canvas.px(240) - room.width, 0), colour)
    note = "Everyone else looks away. What you have seen since you last looked is shown first."
    canvas.text(note, cut_top(room, canvas.px(56)), theme.BODY, theme.QUIET, "center")
    for button in buttons:
        row = cut_top(room, canvas.px(40))
        cut_top(room, canvas.gap)
        button.draw(canvas, row.inflate(button.width(canvas) + 2 * canvas.pad - row.width, 0))
