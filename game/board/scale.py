"""The sizes that a map's squares can have, and distances in metres."""

Metres = int | float  # a float only on 1.5 m squares, where a distance may end in a half

SQUARE_SIZES: tuple[Metres, ...] = (1, 1.5, 2)
DEFAULT_SQUARE: Metres = 2
FIVE_FEET: Metres = 1.5  # the squares of most published maps


def whole_if_possible(metres: Metres) -> Metres:
    """Return a whole number of metres as an int, such as 3 for 3.0, and any other number as it is."""
    return int(metres) if metres == int(metres) else metres


def metres_text(metres: Metres) -> str:
    """Return a distance as it is written for people, such as "3 m" or "4.5 m"."""
    return f"{whole_if_possible(metres)} m"
