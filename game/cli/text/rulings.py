"""The GM's rulings, asked for one field at a time. An empty line takes the usual value."""

from typing import Any

from game.board.base import Base
from game.cli.text.forms import pick
from game.cli.text.terminal import MistypedError, squares_in, tell, typed, whole_number, written
from game.engine.rulings import ADD_FROM_LIBRARY, ADD_PASTED, Ruling, RulingField
from game.files.library_text import library_as_text
from game.view.requests import GetRulingForm, GetRulings, ReadFigureText
from game.view.seat import Seat

_NOTES, _END_OF_PASTE = "Read the notes", "end"


def ask_for_ruling(seat: Seat) -> Ruling:
    """Ask for a kind of ruling and then for its fields. Raises MistypedError, or RefusedError for a faulty paste."""
    menu = seat.send(GetRulings()).result()
    kinds = {kind.label: kind for kind in menu.kinds}
    while (label := pick("Ruling", [*kinds, *[_NOTES] * bool(menu.notes)])) == _NOTES:
        tell(*(line for note in menu.notes for line in note.splitlines()))
    tell(kinds[label].hint)
    ruling, number = Ruling(kinds[label].name), 0
    if ruling.ruling in (ADD_FROM_LIBRARY, ADD_PASTED):
        text = _ask_for_paste(seat) if ruling.ruling == ADD_PASTED else _ask_for_library_figure(menu.ruleset)
        ruling, number = ruling.having("text", text), 1
    while number < len(fields := seat.send(GetRulingForm(ruling)).result().fields):
        ruling, number = ruling.having(fields[number].field, _ask_for_value(fields[number])), number + 1
    return ruling


def _ask_for_paste(seat: Seat) -> str:
    """Read pasted figures, say what is left out of them, and return them as TOML."""
    tell(f'Paste figures as TOML or as creatures\' JSON, and then type "{_END_OF_PASTE}" on a line of its own.')
    lines = []
    while (line := typed()).lower() != _END_OF_PASTE:
        lines.append(line)
    read = seat.send(ReadFigureText("\n".join(lines))).result()
    tell(*read.notes)
    refusal = seat.send(GetRulingForm(Ruling(ADD_PASTED, text=read.toml))).result().refusal
    if refusal and not refusal.rule:  # one that cites a rule is about the square, which has yet to be asked for
        raise MistypedError(refusal.reason)
    return read.toml


def _ask_for_library_figure(ruleset: str) -> str:
    """Ask for one of the figures in the library on this computer, and return it as TOML."""
    figures, faults = library_as_text(ruleset)
    tell(*faults)
    return figures[pick("Library figure", sorted(figures, key=str.casefold))]


def _ask_for_value(blank: RulingField) -> Any:
    """Ask for one field's value."""
    match blank.field:
        case "at":
            return next(iter(squares_in(typed(f"{blank.label} [{written(blank.usual)}]"))), blank.usual)
        case "area":
            corners = squares_in(typed(f"{blank.label}, by two opposite corners such as 2,3 8,6"))
            if len(corners) != 2:
                raise MistypedError("Type two opposite corners, such as 2,3 8,6.")
            (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
            return Base(left, top, right - left + 1, bottom - top + 1)
        case "text":
            return typed(f"{blank.label} [{blank.usual}]") or blank.usual
        case "amount":
            text = typed(f"{blank.label}, {blank.low} to {blank.high} [{blank.usual}]")
            value = whole_number(text) if text else blank.usual
            if fault := blank.fault(value):
                raise MistypedError(fault)
            return value
    return pick(blank.label, blank.choices, blank.usual)
