"""Words for who is at a hosted table, and for whom play is waiting."""

from game.render.sides import Colour
from game.ui import theme
from game.view.updates import Lobby, Person, Prompt


def presence(is_present: bool, has_stand_in: bool) -> tuple[str, Colour]:
    """Return the words that say whether someone is at the table, and their colour."""
    if is_present:
        return "Here", theme.GOOD
    return ("Away; the computer is playing", theme.QUIET) if has_stand_in else ("Away", theme.BAD)


def waiting_line(prompt: Prompt, lobby: Lobby) -> str:
    """Return a line that says whom play is waiting for, and whether they are away."""
    named = [person for person in lobby.people if person.name == prompt.player]
    if named and not any(person.is_present for person in named):
        return f"Waiting for {prompt.player}, who is away."
    return f"Waiting for {prompt.player or prompt.side or 'the other side'}…"


def people_line(lobby: Lobby) -> str:
    """Return a line that lists everyone with a seat, or "" if the table has no guests."""
    return "At the table: " + ", ".join(map(_describe, lobby.people)) if lobby.people else ""


def _describe(person: Person) -> str:
    """Return a person's name, with their seat and any absence in brackets, such as "Ann (Red, away)"."""
    remarks = [person.seat] * (person.seat != person.name)
    if not person.is_present:
        remarks.append("played by the computer" if person.has_stand_in else "away")
    return f"{person.name} ({', '.join(remarks)})" if remarks else person.name
