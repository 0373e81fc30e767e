"""A player making up their mind about the open question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.engine.questions import Advice, Answer, Refusal
from game.render.shapes import Point
from game.ui.battle.choices import GIVING_UP, Choices
from game.ui.battle.intent import Intent
from game.ui.battle.placing import Painting, Placing, Route, placing_for, square_of
from game.ui.battle.playback import Playback
from game.ui.dialogs import message
from game.ui.screen import Host
from game.ui.widgets import Button
from game.view.question import Choice, MoveArea, Subject
from game.view.requests import Preview
from game.view.words import capital


class Decision:
    def __init__(self, host: Host, choices: Choices, playback: Playback, give: Callable[[Answer], None]) -> None:
        self.choices, self.question = choices, choices.question
        self._host, self._playback, self._scene, self._give = host, playback, playback.scene, give
        only = choices.legal[0] if len(choices.legal) == 1 and self.question.areas else None
        usual = choices.move or only
        self._usual = placing_for(choices, usual, self._scene.knows) if usual else None
        self.placing: Placing | None = self._usual
        self.is_carrying = False  # the figure is being dragged
        self.hint: Intent | None = None
        self._tabbed: tuple[Subject | None, int] = None, 0

    @property
    def has_switched(self) -> bool:
        """To placing some other answer than the usual move."""
        return self.placing is not self._usual

    def consider(self, choice: Choice) -> Intent:
        return Intent.of(choice, self.choices.forecast(choice.answer))

    def suggest(self, advice: Advice) -> None:
        """Show the computer's answer as a hint."""
        question, answer = self.question, advice.answer
        choice = next(one for one in (*question.answers, *question.asides) if one.answer == answer.unplaced)
        preview, area = self.choices.preview(answer) or Preview(), question.area_of(choice.answer)
        hint = Intent(choice, answer, f"Hint: {choice.wording.label}", None, preview.forecast)
        if isinstance(area, MoveArea) and (plan := preview.plan):
            title = f"{hint.title}, {plan.gait}, {plan.metres} m" if plan.metres else hint.title
            hint = replace(hint, title=title, start=area.start, plan=plan)
        self.hint = replace(hint, hint=capital(advice.why), handling="Enter: do it  ·  Esc: put it away")

    def choose(self, choice: Choice) -> None:
        self.hint = None
        if choice.refusal:
            return
        if self.question.area_of(choice.answer):
            is_usual = self._usual is not None and choice == self._usual.choice
            self.placing = self._usual if is_usual else placing_for(self.choices, choice, self._scene.knows)
        elif choice.wording.group == GIVING_UP:
            label, give = choice.wording.label, partial(self._give, choice.answer)
            buttons = [Button("Fight on", None, "Esc"), Button(label, give, "Enter", is_main=True)]
            message(self._host, f"{label}?", f"{choice.wording.hint} This cannot be taken back.", buttons)
        else:
            self._give(choice.answer)

    def carry_out(self, intent: Intent) -> None:
        if intent.refusal:
            return
        if intent.answer == intent.choice.answer:
            self.choose(intent.choice)
        else:
            self._give(intent.answer)

    def subject_at(self, point: Point) -> Subject | None:
        """The figure, door or square there that some answer belongs to, be it only a refused one."""
        scene = self._scene
        things = [thing for thing in (scene.door_at(point), *scene.figures_at(point)) if thing is not None]
        settled = (one for one in scene.position.declared if one.is_settled and one.route)
        ghosts = [one.figure for one in settled if one.route[-1].covers(square_of(point))]
        candidates: list[Subject] = [*things, *ghosts, square_of(point)]
        return next((thing for thing in candidates if self.choices.concerning(thing)), None)

    def intent_at(self, point: Point) -> Intent | None:
        if not (alternatives := self._alternatives(point)):
            return self._placed_at(point)
        subject, tabs = self._tabbed
        number = tabs % len(alternatives) if subject == self.subject_at(point) else 0
        choice = alternatives[number]
        intent = choice if isinstance(choice, Intent) else self.consider(choice)
        if len(alternatives) == 1:
            return intent
        return intent.handled(f"Tab: next ({number + 1} of {len(alternatives)})  ·  Right-click: list")

    def click(self, point: Point) -> bool:
        """False if there was nothing to do there."""
        if self.hint:  # it has been hiding what a click would do
            self.hint = None
            return True
        if isinstance(self.placing, Painting):
            self.placing.mark(point)
            return True
        intent = self.intent_at(point)
        if intent:
            self.carry_out(intent)
        if self._scene.figures_at(point):
            is_early = bool(intent and intent.refusal and intent.answer.to and self.question.is_mid_action)
        else:
            is_early = not (intent or self.placing)
        if is_early:
            self._host.tell(self._reminder)
        return intent is not None and not intent.refusal

    def tab(self, point: Point | None) -> None:
        if point and len(self._alternatives(point)) > 1:
            subject = self.subject_at(point)
            self._tabbed = subject, 1 + self._tabbed[1] * (self._tabbed[0] == subject)
        elif isinstance(self.placing, Route):
            self.placing.turn(point)

    def go_back(self) -> bool:
        """False if there was nothing to go back from."""
        if self.hint:
            self.hint = None
            return True
        went_back = self.has_switched or self.is_carrying
        while self.placing and self.placing.take_back():
            went_back = True
        self.placing, self.is_carrying = self._usual, False
        return went_back

    @property
    def _reminder(self) -> str:
        """For a player who tries to move or strike while something else is being asked."""
        default = self.choices.default
        return "First answer the question below the map." + (f" Space: {default.wording.label}." if default else "")

    def _placed_at(self, point: Point) -> Intent | None:
        """Whoever points at a door out of reach wants to open it, rather than to hear of the square behind."""
        intent, door = self.placing.intent_at(point) if self.placing else None, self._scene.door_at(point)
        is_known = self._scene.knows(square_of(point))
        if intent and intent.refusal and intent.answer.to and door in self._scene.shut_doors and is_known:
            return replace(intent, refusal=Refusal("doors", "The door is shut. Move next to it first."))
        return intent

    def _alternatives(self, point: Point) -> list[Choice | Intent]:
        """What Tab goes through there. Legal answers come first, then moving there, then the refused."""
        if self.has_switched or self.is_carrying or (self.placing and not isinstance(self.placing, Route)):
            return []
        subject = self.subject_at(point)
        if subject is None or subject == self.question.figure:
            return []
        move = self.placing.intent_at(point) if self.placing else None
        moves = [move] if move and not move.refusal else []
        choices = self.choices.concerning(subject)
        # An archer wants to know why she cannot shoot, rather than why she cannot punch.
        card = self._playback.card(self.question.figure)
        main = [fact.label.lower() for fact in card.gear[:1]] if card else []
        refused = sorted(
            (one for one in choices if one.refusal), key=lambda one: (one.answer.using or "").lower() not in main
        )
        return [*(one for one in choices if not one.refusal), *moves, *refused]
