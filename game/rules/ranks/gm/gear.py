"""The ruling that gives a figure a weapon, takes one away, or mends or fills one."""

from game.engine.gm import announce
from game.engine.procedure import Procedure
from game.engine.questions import Refusal
from game.engine.rulings import Ruling, RulingField, RulingKind
from game.rules.common.gm.handler import RulingHandler, about_a_figure, figure_of
from game.rules.ranks.model.events import Equipped
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.hands import free_hands
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.play.steps import alter, part_with
from game.rules.ranks.setup.reading.kit import MOST_ITEMS, MOST_SHOTS, grips, new_item, usual_shots

GIVE, TAKE, MEND, SUPPLY = "give", "take away", "mend and load", "set ammunition"


def _blanks(state: RankState, figure: Figure, draft: Ruling) -> list[RulingField]:
    carried = [item for item in figure.gear if item.place != "natural"]
    made = sorted(
        (name for name, one in state.weapons.items() if one.kind != "natural"),
        key=lambda name: (state.weapons[name].name, len(name)),
    )
    choices = {
        GIVE: made,
        TAKE: [item.name for item in carried],
        MEND: [item.name for item in carried],
        SUPPLY: [item.name for item in carried if usual_shots(state.weapon(item))],
    }
    change = RulingField("option", "Change", [name for name, names in choices.items() if names])
    blanks = [change, RulingField("choice", "Weapon", choices.get(draft.option or GIVE, made))]
    if draft.option == SUPPLY and (item := figure.item(draft.choice)):
        least = int(state.weapon(item).is_thrown)
        blanks.append(RulingField("amount", "Shots carried", (), max(item.shots, least), least, MOST_SHOTS))
    return blanks


def _gift(state: RankState, figure: Figure, name: str) -> Item | None:
    """In the hand, if there is room there."""
    weapon = state.weapons[name]
    return new_item(name, weapon, grips([weapon], free_hands(figure))[0], figure.gear)


def _refusal(state: RankState, ruling: Ruling) -> Refusal | None:
    figure = figure_of(state, ruling)
    if ruling.option == GIVE and not figure.profile.arms:
        return Refusal("", f"{figure.name} has no arms to hold it with.")
    if ruling.option == GIVE and not _gift(state, figure, ruling.choice or ""):
        return Refusal("", f"{figure.name} has {MOST_ITEMS} of those already.")
    return None


def _change(state: RankState, ruling: Ruling) -> Procedure[None]:
    figure, name = figure_of(state, ruling), ruling.choice or ""
    if ruling.option == GIVE:
        gift = _gift(state, figure, name)
        assert gift
        yield announce(f"{figure.name} is given the {gift.name}.", figure.name)
        yield Equipped(figure.name, tuple(sorted((*figure.gear, gift), key=lambda item: not item.is_held)))
    elif ruling.option == TAKE:
        yield announce(f"{figure.name} loses the {name}.", figure.name)
        yield from part_with(figure, name)
    elif ruling.option == SUPPLY:
        yield announce(f"the ammunition for {figure.name}'s {name} is set to {ruling.amount}.", figure.name)
        yield from alter(figure, name, shots=ruling.amount)
    elif item := figure.item(name):
        yield announce(f"{figure.name}'s {name} is as good as new.", figure.name)
        yield from alter(figure, name, armour=state.weapon(item).armour, loaded=state.weapon(item).load, jammed=False)


GEAR: RulingHandler[RankState] = RulingHandler(
    RulingKind("gear", "Weapons", "A gift goes into a free hand, or else among the spares."),
    "figure",
    about_a_figure(_blanks),
    _change,
    _refusal,
)
