"""Keeps the battle going: shows what has happened, then finds who is to answer next."""

from collections.abc import Callable

from game.engine.battle import Battle
from game.engine.questions import Advice, Answer, Question
from game.files.autosave import Autosaver
from game.ui.battle import thought
from game.ui.battle.choices import Choices
from game.ui.battle.decision import Decision
from game.ui.battle.playback import Playback
from game.ui.battle.thought import Thought
from game.ui.battle.viewpoint import Viewpoint
from game.ui.screen import Host


class Play:
    def __init__(
        self, host: Host, battle: Battle, on_decision: Callable[[Decision | None], None], *, autosaves: bool
    ) -> None:
        self._host, self.battle, self._on_decision = host, battle, on_decision
        self.viewpoint = Viewpoint(battle)
        self.playback = Playback(battle, self.viewpoint.open_eyes(()))
        self.decision: Decision | None = None
        self.thinking: Thought[Answer] | None = None  # for a side that the computer plays
        self.advising: Thought[Advice] | None = None  # for a hint
        self.awaited: str | None = None  # the side that the screen must be handed to
        self.is_paused = False
        self.is_recapping = False
        self._autosaver = Autosaver(battle) if autosaves else None
        self._may_undo = True  # False once the last answer is not that of whoever has the screen

    @property
    def is_blank(self) -> bool:
        """Nobody has the screen, so it must show nothing."""
        return self.viewpoint.is_handed_round and self.viewpoint.holder is None and self.awaited is not None

    @property
    def is_moving(self) -> bool:
        is_waiting = self.advising is not None or (self.thinking is not None and not self.is_paused)
        return is_waiting or self.playback.is_behind or bool(self.playback.words)

    @property
    def side_in_hand(self) -> str | None:
        """The side that the player is thinking for."""
        question = self.battle.question
        asked = question.side if isinstance(question, Question) else None
        return asked if self.decision else next(iter(self.playback.eyes), asked)

    @property
    def why_not_undo(self) -> str:
        return self.battle.why_not_undo or ("" if self._may_undo else "The screen has been handed over.")

    def answer(self, answer: Answer | int) -> None:
        has_groped = self.decision and self.decision.has_groped
        self._forget_question()
        thought.finish()
        if has_groped and isinstance(answer, Answer):
            self.battle.grope(answer)
        else:
            self.battle.answer(answer)
        self._may_undo = True
        self._go_on()

    def undo(self) -> None:
        if why := self.why_not_undo:
            self._host.tell(f"It cannot be undone. {why}" if self.battle.answered else why)
        else:
            self.battle.undo()
            self.take_up()

    def redo(self) -> None:
        if why := self.battle.why_not_redo:
            self._host.tell(why)
        else:
            self._forget_question()
            thought.finish()
            self.battle.redo()
            self._go_on()

    def follow_orders(self) -> None:
        """New standing orders may answer the open question."""
        if answer := self.battle.by_orders():
            self.answer(answer)

    def take_up(self) -> None:
        """Start from the battle as it stands, whatever has been done to it or to who plays it."""
        self._forget_question()
        viewpoint, playback = self.viewpoint, self.playback
        if not viewpoint.is_handed_round or viewpoint.holder not in viewpoint.humans:
            viewpoint.put_down()
        self.is_paused = self.is_paused and not viewpoint.humans
        playback.start_at(len(self.battle.history), (viewpoint.holder,) if viewpoint.holder else playback.eyes)
        self._go_on()

    def advance(self, seconds: float) -> None:
        self.playback.advance(seconds)
        if self.advising and self.decision and (advice := self.advising.result()):
            self.advising = None
            self.decision.suggest(advice)
        if self.playback.is_behind or self.awaited:
            return
        if not self.thinking:
            self._put_question()
        elif not self.is_paused and (answer := self.thinking.result()):
            self.answer(answer)

    def skip(self) -> None:
        self.playback.skip()
        self._put_question()

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused

    def toggle_hint(self) -> None:
        if self.decision and not (self.decision.hint or self.advising):
            self.advising = thought.advise(self.battle, self.decision.question)
        else:
            self.drop_hint()

    def drop_hint(self) -> None:
        self.advising = None
        if self.decision:
            self.decision.hint = None

    def hand_over(self) -> None:
        self.viewpoint.put_down()
        self._may_undo = False
        self.playback.words.clear()

    def take_over(self) -> None:
        """The awaited side has the screen, and is shown what it has seen since it last did."""
        assert self.awaited
        side, self.awaited = self.awaited, None
        self.playback.start_at(self.viewpoint.pick_up(side), (side,))
        self.is_recapping = True
        self.advance(0)

    def _forget_question(self) -> None:
        for pending in self.thinking, self.advising:
            if pending:
                pending.drop()
        self.decision = self.thinking = self.advising = self.awaited = None
        self._on_decision(None)

    def _go_on(self) -> None:
        battle, viewpoint = self.battle, self.viewpoint
        while answer := battle.by_orders():
            battle.answer(answer)
        if self._autosaver and (trouble := self._autosaver.save_if_due()):
            self._host.tell(trouble)
        question = battle.question
        if not viewpoint.is_handed_round:
            self.playback.look_as(viewpoint.open_eyes(self.playback.eyes))
        elif viewpoint.holder is None:
            is_human = isinstance(question, Question) and question.side in viewpoint.humans
            self.awaited = question.side if isinstance(question, Question) and is_human else viewpoint.humans[0]
        if isinstance(question, Question) and question.side in battle.seats:
            self.thinking = thought.decide(battle, question)
        self.playback.advance(0)
        self._put_question()

    def _put_question(self) -> None:
        battle, playback = self.battle, self.playback
        question = battle.question
        if playback.is_behind or self.decision:
            return
        self.is_recapping = False
        if battle.outcome:
            self.awaited = None
            playback.look_as(())
        elif isinstance(question, Question) and not (self.thinking or self.awaited):
            eyes = self.viewpoint.eyes_for(question)
            if eyes is None:
                self.awaited = question.side
                return
            playback.look_as(eyes)
            choices = Choices(battle.rules, battle.view(question.side), question)
            self.decision = Decision(self._host, choices, playback.scene, self.answer)
            self._on_decision(self.decision)
