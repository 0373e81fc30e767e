"""The rules' way with fractions."""


def divide(number: int, by: int) -> int:
    """Division rounds up."""
    return -(-number // by)


def half(number: int) -> int:
    return divide(number, 2)
