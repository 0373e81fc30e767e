"""Small pieces of wording that the window and the terminal share."""


def counted(number: int, thing: str) -> str:
    """Return a number with its noun, such as "1 round" or "3 rounds"."""
    return f"{number} {thing}{'s' * (number != 1)}"


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only an impossibility reads as 0%, and only a certainty as 100%."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def capital(text: str) -> str:
    """Return the text with a capital first letter, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def paragraphs(text: str) -> list[str]:
    """Split text at its blank lines. Other line breaks are only those of the file, and become spaces."""
    return [" ".join(part.split()) for part in text.split("\n\n") if part.strip()]
