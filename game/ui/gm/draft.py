"""The ruling that the GM is filling in. It asks the table for the ruling's form, and never waits for the reply."""

from concurrent.futures import Future
from typing import Any

from game.board.base import Square
from game.engine.questions import RefusedError
from game.engine.rulings import ADD_PASTED, Field, Ruling
from game.view.gm import FigureText
from game.view.requests import GetRulingForm, GetRulings, ReadFigureText, Request, RulingForm, RulingMenu
from game.view.seat import Seat


class RulingDraft:
    """It has one request out at a time, and sends the next when the reply to that has come."""

    def __init__(self, seat: Seat, figure: str | None, square: Square | None) -> None:
        """Each ruling starts from this figure and square, until the GM picks others."""
        self._seat, self._figure, self._square = seat, figure, square
        self.menu: RulingMenu | None = None
        self.form: RulingForm | None = None  # the latest for this kind of ruling
        self.ruling = Ruling("")  # with all the GM's changes, which `form` may not have caught up with
        self._defaults: dict[Field, Any] | None = None  # of the fields, as they were last sent
        self._changed: set[Field] = set()  # since `form` came
        self._pasted = self._last_read = self._paste_fault = ""
        self.paste = FigureText("")  # as the table has read it
        self._sent: tuple[Request[Any], Future[Any]] | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether `form` is out of date."""
        return bool(self._sent or self._next_request())

    @property
    def refusal(self) -> str:
        """Why the ruling cannot be made, or nothing if it can."""
        if self.ruling.ruling == ADD_PASTED and self._paste_fault:
            return self._paste_fault
        return self.form.refusal.reason if self.form and self.form.refusal else ""

    def start(self, kind: str, text: str | None = None) -> None:
        """Begin a ruling of this kind."""
        self.ruling = Ruling(kind, self._figure, at=self._square, text=self.paste.toml if kind == ADD_PASTED else text)
        self.form, self._defaults, self._changed = None, None, set()

    def set_field(self, field: Field, value: Any) -> None:
        self.ruling = self.ruling.having(field, value)
        self._changed.add(field)
        self._figure = value if field == "figure" else self._figure
        self._square = value if field == "at" else self._square

    def set_pasted(self, text: str) -> None:
        """Give the pasted figures as they stand in the text field. The table converts them to the ruling's text."""
        self._pasted = text

    def exchange(self) -> None:
        """Take the replies that have come, and send what must be asked next. Raises RefusedError if none can come."""
        while True:
            if not self._sent and (request := self._next_request()):
                self._sent = request, self._seat.send(request)
            if not (self._sent and self._sent[1].done()):
                return
            (request, reply), self._sent = self._sent, None
            if isinstance(request, ReadFigureText):
                self._take_paste(request.text, reply)
            elif isinstance(request, GetRulings):
                self.menu = menu = reply.result()
                self.start(menu.first.name)
            elif request == GetRulingForm(self.ruling):
                self._take_form(reply.result())

    def _next_request(self) -> Request[Any] | None:
        if not self.menu:
            return GetRulings()
        if self._pasted != self._last_read:
            return ReadFigureText(self._pasted)
        return None if self.form and self.form.filled_in == self.ruling else GetRulingForm(self.ruling)

    def _take_paste(self, text: str, reply: Future[FigureText]) -> None:
        self._last_read = text
        try:
            self.paste, self._paste_fault = reply.result(), ""
        except RefusedError as error:
            self.paste, self._paste_fault = FigureText(""), error.refusal.reason
        if self.ruling.ruling == ADD_PASTED:
            self.set_field("text", self.paste.toml)

    def _take_form(self, form: RulingForm) -> None:
        """Accept the form, unless some fields must first go back to their defaults because those have changed."""
        draft = self.ruling
        for one in form.fields:
            is_stale = self._defaults is not None and one.default != self._defaults.get(one.field)
            if one.field in (*self._changed, "figure"):
                continue
            if one.field == "at" and one.is_optional and (is_stale or self._defaults is None):
                draft = draft.having("at", None)  # it has a square of its own
            elif is_stale:
                draft = draft.having(one.field, self._square if one.field == "at" else None)
        self._defaults = {one.field: one.default for one in form.fields}
        if draft == self.ruling:
            self.form, draft, self._changed = form, form.filled_in, set()
        self.ruling = draft
