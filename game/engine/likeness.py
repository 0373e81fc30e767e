"""Compares two figures, whatever rulesets they come from."""

from game.engine.description import Description


def likeness(figure: Description, other: Description) -> tuple[float, ...]:
    """Return a score that sorts higher the more alike the two figures are."""

    def kinds_held(one: Description) -> list[str]:
        return [weapon.kind for weapon in one.weapons if weapon.is_held]

    return (
        figure.traits & {"beast", "vehicle"} == other.traits & {"beast", "vehicle"},
        figure.art == other.art,
        figure.base == other.base,
        (bool(figure.spells), bool(figure.flying_metres)) == (bool(other.spells), bool(other.flying_metres)),
        kinds_held(figure)[:1] == kinds_held(other)[:1],
        len({one.art or one.name for one in figure.weapons} & {one.art or one.name for one in other.weapons}),
        -abs(figure.stats["SIZ"] - other.stats["SIZ"]) - abs(figure.skills["combat"] - other.skills["combat"]) / 5,
    )
