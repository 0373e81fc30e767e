"""Tossing a weapon to a friend."""

from msgspec.structs import replace

from game.board.sight import in_sight
from game.engine.dice import Dice
from game.engine.procedure import Procedure, roll
from game.engine.questions import Answer
from game.rules.common.flight import windows_between
from game.rules.ranks.model.current_numbers import acts_for_itself, usable_items
from game.rules.ranks.model.events.combat import GearChanged
from game.rules.ranks.model.gear import Item
from game.rules.ranks.model.items import grips
from game.rules.ranks.model.skills import modified_skill
from game.rules.ranks.model.state import Figure, RankState
from game.rules.ranks.model.wielding import free_hands
from game.rules.ranks.play.combat.knockback import scatter
from game.rules.ranks.play.steps import drop_item, note, passes_test, remove_item, with_unique_name


def toss_answers(state: RankState, figure: Figure) -> list[Answer]:
    """Return an answer for tossing each held item to each friend who could catch it."""
    friends = [one for one in state.friends_of(figure) if one.name != figure.name and _can_catch(state, figure, one)]
    items = _tossable_items(state, figure) if friends else ()
    return [Answer("toss", friend.name, item.name) for item in items for friend in friends]


def _tossable_items(state: RankState, figure: Figure) -> list[Item]:
    return [item for item in usable_items(state, figure) if item.is_held]


def _can_catch(state: RankState, thrower: Figure, friend: Figure) -> bool:
    """Say whether the friend is alert, has a free hand, and is within a clear throw of the thrower."""
    if state.board.metres_between(thrower.base, friend.base) > thrower.profile.stats.STR or not free_hands(friend):
        return False
    is_alert = acts_for_itself(friend) and "unaware" not in friend.conditions
    ends = state.board, thrower.base, friend.base
    return is_alert and in_sight(*ends) and not windows_between(*ends)


def toss_weapon(state: RankState, figure: Figure, deed: Answer) -> Procedure[None]:
    """Roll Throw to pass an item to a friend. On a failure it lands 1D6 metres from the friend."""
    friend, item = state.figures[deed.target or ""], figure.item(deed.using)
    if not item or item not in _tossable_items(state, figure) or not _can_catch(state, figure, friend):
        yield note("tossing", figure, f"cannot get the {deed.using} to {friend.name} now.", "quiet", names=friend)
    elif (yield from passes_test(state, figure, modified_skill(state, figure, "throw"), "throw", "tossing")):
        yield note("tossing", friend, f"catches the {item.name}.", "good", "Caught")
        yield from remove_item(figure, item.name)
        yield from _put_in_free_hand(state, friend, item)
    else:
        yield note("tossing", figure, f"throws the {item.name} wide.", "bad")
        at = yield from scatter(state, figure, friend.base.corner, (yield from roll("distance", figure, Dice(1, 6))))
        yield from drop_item(state, figure, item.name, at)


def _put_in_free_hand(state: RankState, figure: Figure, item: Item) -> Procedure[None]:
    """Add the item to the figure's gear, in a free hand, or stowed if it needs more hands than are free."""
    caught = replace(with_unique_name(figure, item), place=grips([state.weapon(item)], free_hands(figure))[0])
    yield GearChanged(figure.name, tuple(sorted((*figure.gear, caught), key=lambda one: not one.is_held)))
