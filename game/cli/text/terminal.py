"""Lines out and lines in, with no colour or boxes."""

import re
import select
import subprocess
import sys

from game.board.base import Square
from game.cli.output import plain_text

_SQUARE = re.compile(r"(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})")
_SEPARATORS = " \t[]();"


class MistypedError(ValueError):
    """Something wrongly typed. Its message is shown to the player, who is then asked again."""


def tell(*lines: str) -> None:
    """Print lines as plain text, without any control characters that a name may hold."""
    for line in lines:
        print(plain_text(line).plain)


def flush() -> None:
    """Let a program that reads the output through a pipe have all that has been printed."""
    print(end="", flush=True)


def typed(prompt: str = "") -> str:
    """Read one line. Raises EOFError at the end of input. Piped input is echoed, so the output reads as a whole."""
    if not sys.stdin:
        raise EOFError
    line = input(plain_text(f"{prompt}> ").plain).strip()
    if not sys.stdin.isatty():
        tell(line)
    return line


def is_watched() -> bool:
    """Say whether people are at a terminal, rather than a script at a pipe."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def is_line_waiting() -> bool:
    """Say whether the person at the terminal has typed something that has not been read."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], 0)[0])


def clear() -> None:
    """Clear the screen, and what has scrolled off it."""
    if sys.platform == "win32":
        subprocess.run("cls", shell=True, check=False)  # an old console would print the codes
    else:
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


def squares_in(text: str) -> list[Square]:
    """Parse squares typed as x,y. Raises MistypedError."""
    if _SQUARE.sub("", text).strip(_SEPARATORS):
        raise MistypedError("Type a square as x,y, such as 4,7.")
    return [(int(x), int(y)) for x, y in _SQUARE.findall(text)]


def whole_number(text: str) -> int | None:
    """Parse a whole number, or return None."""
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None


def written(square: Square) -> str:
    """Return a square as a player types it."""
    return f"{square[0]},{square[1]}"
