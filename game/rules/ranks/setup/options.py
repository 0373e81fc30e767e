"""The keys of [options], as a form."""

from functools import partial

from game.rules.common.forms import option_field
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.state import Options
from game.schema.keys import Key

_field = partial(option_field, Options())

OPTION_FIELDS = (
    _field("tiring", "Tiring", "Each round of melee costs a fatigue point."),
    _field("every_rank", "Ask on every rank", "Each side is asked on every rank whether it changes an action."),
    _field("prone_helps_shooters", "Prone helps shooters", "The bonus against a prone target counts for missiles too."),
)


def option_fields(edition: Edition) -> tuple[Key, ...]:
    return OPTION_FIELDS if edition.has_gunplay else OPTION_FIELDS[:-1]
