"""One screen for all the people at a table: a seat that changes its role as the questions pass from side to side."""

from collections.abc import Sequence
from typing import Any

from game.engine.dice import Roll
from game.engine.gm import LOOK
from game.table.feed import Feed
from game.table.seat import TableSeat, refuse
from game.table.table import Table
from game.view import requests
from game.view.requests import Request
from game.view.updates import HandOver, Notice, Prompt, Reset, Role, Update

Sides = tuple[str, ...]


class SharedScreen(TableSeat):
    """It never goes to a view that holds more than the last one, except through a blank screen."""

    def __init__(self, table: Table) -> None:
        self.table, humans = table, table.humans
        self._opened_at = len(table.battle.history)
        self._is_blank = any(not self._know_the_same(humans[:1], (side,)) for side in humans)  # nobody has the screen
        self._is_gm_wanted = self._is_gm_view = self._has_gm_looked = False
        self._next_viewer: Sides = ()  # whose view comes after the hand-over
        super().__init__(table, self._role_for(table.sides if self._is_blank else humans[:1]))
        self._feeds = {self.role.sees: self._feed}  # each view's log is kept, and goes on from where it was left
        if self._is_blank:
            self._outbox[-1] = Reset((), self._feed.reset().position)

    def receive(self, *, is_animated: bool = True) -> Update | None:
        if self.table.notices and not self._outbox:
            return Notice(self.table.notices.pop(0))
        return super().receive(is_animated=is_animated)

    def wait(self, seconds: float | None) -> None:
        if not (self._is_gm_view or (self._prompt and self._prompt.hand_over)):
            super().wait(seconds)

    @property
    def _rolls_for_computer(self) -> bool:
        return True

    def _carry_out(self, request: Request[Any]) -> Any:
        match request:
            case requests.Look():
                self._look()
            case requests.SetGmView(is_open):
                self._is_blank |= self._is_gm_view and not is_open and self._has_secrets
                self._is_gm_wanted, self._is_gm_view = is_open, self._is_gm_view and is_open
                self._version = None
            case _:
                return super()._carry_out(request)
        return None

    def _next_prompt(self) -> Prompt | None:
        if self._is_gm_view and self.table.battle.question:
            return Prompt(is_gm_view=True)
        if self._is_gm_wanted and self.table.battle.question:
            self._next_viewer = ()
            return Prompt(hand_over=HandOver("the GM", is_blank=True, is_to_gm=True))
        self._is_gm_view = self._is_gm_wanted = False
        now, wanted = self.role.sees, self._wanted_viewer()
        if not self._is_blank and (self._know_the_same(now, wanted) or not self.table.battle.question):
            self._change_view(wanted)
        elif not self._is_blank and now and self._is_question_in_view(now):
            self._change_view(tuple(side for side in self.table.sides if side in (*now, *wanted)))
        else:
            self._next_viewer = wanted
            return Prompt(hand_over=HandOver(wanted[0] if wanted else "the watchers", self._is_blank))
        return super()._next_prompt()

    def _wanted_viewer(self) -> Sides:
        """Return whose view the open question calls for: its side's, or for the computer's question a person's."""
        table, question, now = self.table, self.table.battle.question, self.role.sees
        humans = table.humans
        if table.asked_side in humans:
            return (table.asked_side,)
        if isinstance(question, Roll):
            humans = tuple(side for side in humans if table.battle.state.sees(side, question.figure))
        return now if now and set(now) <= set(humans) and not self._is_blank else humans[:1]

    def _is_question_in_view(self, sides: Sides) -> bool:
        """Say whether the open question is a person's roll or reaction that concerns only figures these sides see."""
        question, state = self.table.battle.question, self.table.battle.state
        if not question or not {*sides, self.table.asked_side} <= set(self.table.humans):
            return False
        named = [question.figure]
        if not isinstance(question, Roll):
            if question.about is None or question.placing:
                return False
            named += [question.about, *(answer.target for answer in question.answers if answer.target)]
        return all(state.sees(side, name) for side in sides for name in named)

    def _know_the_same(self, one: Sides, other: Sides) -> bool:
        """Say whether two views show the same figures, doors and ground."""
        state = self.table.battle.state
        if one == other or not state.hidden_info:
            return True
        views = [state.told_to(*sides) for sides in (one, other)]
        shown = [(view.board.doors, [name for name, its in view.figures.items() if its.on_board]) for view in views]
        return not state.terms.fog and shown[0] == shown[1]

    @property
    def _has_secrets(self) -> bool:
        state = self.table.battle.state
        is_hiding = any(unknown.figures or unknown.doors for unknown in state.hidden_info.values())
        return not state.outcome and bool(is_hiding or state.terms.fog or state.board.map.notes)

    def _role_for(self, sees: Sides) -> Role:
        plays = tuple(side for side in self.table.humans if side in sees or self._know_the_same(sees, (side,)))
        is_gm = not sees or not self.table.battle.question or (self._has_gm_looked and not self._has_secrets)
        return Role(sees, () if self._is_gm_view or self._is_blank else plays, is_gm)

    def _look(self) -> None:
        if not (self._prompt and (hand_over := self._prompt.hand_over)):
            refuse("The screen is not being handed over.")
        self._is_blank, self._prompt, self._version = False, None, None
        if hand_over.is_to_gm:
            self.table.rule(LOOK)
            self._has_gm_looked, self._is_gm_wanted, self._is_gm_view = True, False, self._has_secrets
            self._change_view(() if self._is_gm_view else self.role.sees)
        else:
            self._change_view(self._next_viewer, recaps=True)

    def _change_view(self, sees: Sequence[str], *, recaps: bool = False) -> None:
        """Show what these sides know from now on. With `recaps`, they first see what they have missed."""
        battle, old, is_new = self.table.battle, self._feed, tuple(sees) not in self._feeds
        if (role := self._role_for(tuple(sees))) != self.role:
            self.role = role
            self._outbox.append(role)
        if role.sees == old.sides and not recaps:
            return
        if is_new:
            self._feeds[role.sees] = Feed(battle, role.sees, min(self._opened_at, len(battle.history)))
        self._feed = self._feeds[role.sees]
        self._feed.follow_rewind()
        if not recaps:
            self._post(old.settle())
            self._feed.go_to(len(battle.history))
        reset = self._feed.reset(is_new=is_new and recaps)
        if recaps or reset != old.reset():
            self._post(reset)
