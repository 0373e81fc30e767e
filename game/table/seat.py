"""A seat at a table: it sends on what its role may see, and carries out the requests that its role allows."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NoReturn

from msgspec import json
from msgspec.structs import replace

from game.engine.dice import Roll
from game.engine.fog import cover_names
from game.engine.gm import DICE, REWIND
from game.engine.questions import Answer, Question, Refusal, RefusedError
from game.engine.rulings import Ruling, filled_in
from game.engine.state import State
from game.files.report import verdict
from game.table.feed import Feed
from game.table.position import briefing_of
from game.table.question import AskedQuestion
from game.table.table import Table
from game.view import requests
from game.view.encoding import decode_reply, decode_request, decode_update, encode
from game.view.requests import GivenOrders, Reply, Request, RulingForm, RulingMenu
from game.view.updates import Prompt, Role, Update, Welcome

_THREAT_WORKER = ThreadPoolExecutor(1, "threats")  # not the computer's thread, which every answer waits for


def refuse(reason: str) -> NoReturn:
    raise RefusedError(Refusal("", reason))


def json_with_names_replaced(record: object, names: dict[str, str]) -> bytes:
    """Return a record as JSON, with these names replaced wherever they stand, since a mount's may name its rider."""
    data = encode(record)
    for old, new in names.items():
        data = data.replace(encode(old)[1:-1], encode(new)[1:-1])
    return data


class TableSeat:
    """The table's end of a `Seat`. A side's seat plays and sees that side, a watcher's plays none, and a GM's rules."""

    def __init__(self, table: Table, role: Role, shown: int | None = None) -> None:
        """The first `shown` entries of the history, or else all, are sent as already past."""
        battle, rules = table.battle, table.battle.rules
        self.table, self.role = table, role
        self._feed = Feed(battle, role.sees, len(battle.history) if shown is None else shown)
        welcome = Welcome(
            briefing_of(battle.scenario), rules.name, dict(rules.book), tuple(rules.tactics.standing_orders)
        )
        self._outbox = deque[Update]((welcome, role, self._feed.reset(is_new=True)))
        self._version: int | None = None  # of the table, when the prompt was last worked out
        self._prompt: Prompt | None = None  # the one that holds
        self._prompts_sent = 0
        self._asked: AskedQuestion | None = None

    def receive(self, *, is_animated: bool = True) -> Update | None:
        while not self._outbox:
            if self._feed.follow_rewind():
                self._post(self._feed.reset())
            elif frame := self._feed.next_frame(is_animated=is_animated):
                self._post(frame)
            elif self._version != self.table.version:
                self._version = self.table.version
                self._post_prompt()
            else:
                return None
        update = self._outbox.popleft()
        covers = cover_names(self._feed.state, *self.role.sees)
        return decode_update(json_with_names_replaced(update, covers)) if covers else update

    def wait(self, seconds: float | None) -> None:
        self.table.let_computer_answer(seconds)

    def send(self, request: Request[Reply]) -> Future[Reply]:
        future, covers = Future[Reply](), cover_names(self._feed.state, *self.role.sees)
        try:
            if covers:
                request = decode_request(
                    json_with_names_replaced(request, {shown: name for name, shown in covers.items()})
                )
            reply = self._carry_out(request)
            if covers:
                reply = decode_reply(
                    request, json_with_names_replaced(reply.result() if isinstance(reply, Future) else reply, covers)
                )
            if isinstance(reply, Future):
                return reply
            future.set_result(reply)
        except RefusedError as error:
            future.set_exception(
                RefusedError(json.decode(json_with_names_replaced(error.refusal, covers), type=Refusal))
            )
        return future

    def _post(self, update: Update | None) -> None:
        """Queue a frame or a reset, which ends the prompt that held."""
        if update:
            self._outbox.append(update)
            self._prompt = None

    def _post_prompt(self) -> None:
        """Tell the seat what play is waiting for, unless it may not know or knows already."""
        prompt = self._next_prompt()
        if prompt is None:
            if self._prompt and self._prompt.number:  # its question has been taken away
                self._outbox.append(Prompt())
                self._prompt = None
            return
        self._post(self._feed.settle())
        undo, plays = self.table.undo_stack, self.role.plays
        prompt = replace(prompt, why_not_undo=undo.why_not_undo(plays), why_not_redo=undo.why_not_redo(plays))
        if prompt.question or prompt.roll:
            self._prompts_sent += 1
            prompt = replace(prompt, number=self._prompts_sent)
        # How many questions another side is asked in a row may depend on its secrets.
        is_still_waiting = self._prompt and prompt.side == self._prompt.side != "" and not prompt.number
        if prompt != self._prompt and not (is_still_waiting and self._prompt and not self._prompt.number):
            self._outbox.append(prompt)
            self._prompt = prompt

    def _next_prompt(self) -> Prompt | None:
        battle, role, side = self.table.battle, self.role, self.table.asked_side
        question, is_computers = battle.question, side in self.table.seating.computers
        if question is None:
            assert battle.outcome
            self._show_everything()
            return Prompt(result=f"{verdict(battle.outcome)}. {battle.outcome.reason}")
        if not all(battle.state.sees(viewer, question.figure) for viewer in role.sees):
            return None
        if isinstance(question, Roll) and (
            side in role.plays or role.is_gm or (is_computers and self._rolls_for_computer)
        ):
            return Prompt(roll=question, side=side)
        if isinstance(question, Question) and side in role.plays and not is_computers:
            self._asked = AskedQuestion(battle, question, role.sees)
            return Prompt(question=self._asked.record, side=side)
        return Prompt(side=side)

    @property
    def _rolls_for_computer(self) -> bool:
        return bool(self.role.plays)

    def _show_everything(self) -> None:
        """Once the battle is over, send the lines of the log that were kept from the seat."""
        if self._feed.sides and self.table.battle.state.hidden_info:
            self._post(self._feed.settle())
            self._post(Feed(self.table.battle, (), self._feed.length).reset())

    def _carry_out(self, request: Request[Any]) -> Any:
        """Return the reply to a request, or a future of it if it is slow. Raises RefusedError."""
        table, display = self.table, self.table.battle.rules.display
        match request:
            case requests.GiveAnswer(prompt, answer):
                self._answer(prompt, answer)
            case requests.GetPreview(prompt, answer):
                return self._question(prompt).preview(answer)
            case requests.GetStopsAfter(prompt, answer, via):
                return self._question(prompt).stops_after(answer, via)
            case requests.GetRanking(prompt):
                return self._question(prompt).ranking()
            case requests.GetHint(prompt):
                return table.think(self._question(prompt).hint)
            case requests.GetCard(figure):
                return display.card(self._view_with(figure), figure)
            case requests.GetReach(figure):
                return tuple(display.reach(self._view_with(figure), figure))
            case requests.GetThreats(side) if side in table.sides:
                view = self._feed.state.told_to(*self.role.sees).copy()  # play may move on meanwhile
                return _THREAT_WORKER.submit(
                    lambda: {kind: tuple(sorted(squares)) for kind, squares in display.threats(view, side).items()}
                )
            case requests.Undo():
                refuse(why) if (why := table.undo_stack.why_not_undo(self.role.plays)) else table.undo()
            case requests.Redo():
                refuse(why) if (why := table.undo_stack.why_not_redo(self.role.plays)) else table.redo()
            case requests.GetOrders():
                return self._given_orders()
            case requests.SetOrders(orders):
                self._set_orders(orders)
            case requests.GetRulings() if self.role.is_gm:
                kinds, question = table.battle.rulings, table.battle.question
                return RulingMenu(
                    tuple(kinds), DICE if isinstance(question, Roll) else kinds[0] if question else REWIND
                )
            case requests.GetRulingForm(draft) if self.role.is_gm:
                return self._ruling_form(draft)
            case requests.MakeRuling(ruling) if self.role.is_gm:
                table.rule(ruling)
            case _:
                refuse("This seat cannot do that.")
        return None

    def _check_prompt(self, number: int) -> Prompt:
        """Return the prompt with this number. Raises RefusedError if it no longer holds."""
        if not (number and self._prompt and self._prompt.number == number and self._version == self.table.version):
            refuse("That question is no longer open.")
        return self._prompt

    def _question(self, number: int) -> AskedQuestion:
        if not (self._check_prompt(number).question and self._asked):
            refuse("A roll is needed, not a choice.")
        return self._asked

    def _answer(self, number: int, answer: Answer | int) -> None:
        self._check_prompt(number)
        self.table.answer(self._question(number).true_answer(answer) if isinstance(answer, Answer) else answer)
        self._prompt = None

    def _view_with(self, figure: str) -> State[Any]:
        """Return the seat's view. Raises RefusedError if the figure is not in it, whether or not there is one."""
        view = self._feed.state.told_to(*self.role.sees)
        return view if figure in view.figures else refuse("No such figure can be seen.")

    def _given_orders(self) -> GivenOrders:
        view = self.table.battle.state.told_to(*self.role.sees)
        figures = {
            side: tuple(name for name, one in view.figures.items() if one.side == side and one.on_board)
            for side in self.role.plays
        }
        own = {*figures, *(name for names in figures.values() for name in names)}
        return GivenOrders(figures, {who: dict(its) for who, its in self.table.seating.orders.items() if who in own})

    def _set_orders(self, orders: dict[str, dict[str, str]]) -> None:
        figures, kinds = self._given_orders().figures, self.table.battle.rules.tactics.standing_orders
        allowed = {(order.name, choice) for order in kinds for choice in order.choices}
        for who, its in orders.items():
            if not any(who == side or who in names for side, names in figures.items()) or not allowed >= its.items():
                refuse("This seat cannot give those orders.")
        self.table.set_orders(orders)

    def _ruling_form(self, draft: Ruling) -> RulingForm:
        battle = self.table.battle
        if all(kind.name != draft.ruling for kind in battle.rulings):
            refuse(f'There is no such ruling as "{draft.ruling}".')
        ruling = filled_in(draft, battle.blanks)
        return RulingForm(tuple(battle.blanks(ruling)), ruling, battle.cannot_rule(ruling))
