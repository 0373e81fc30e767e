"""How much ground a figure of a given SIZ covers."""

SHAPES = ("upright", "long")
_BASES = {
    "upright": ((30, (1, 1)), (60, (2, 2)), (90, (3, 3)), (None, (4, 4))),
    "long": ((20, (1, 1)), (40, (2, 1)), (70, (3, 2)), (100, (4, 3)), (None, (5, 4))),
}


def base_size(siz: int, shape: str) -> tuple[int, int]:
    return next(size for largest, size in _BASES[shape] if largest is None or siz <= largest)
