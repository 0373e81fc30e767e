"""The keys of [options], as a form."""

from functools import partial

from game.rules.common.forms import option_field
from game.rules.grid.model.state import Options
from game.rules.grid.setup.figure_reader import WINDS

_field = partial(option_field, Options())

OPTION_FIELDS = (
    _field("squeeze", "Squeezing past", "Passing between two engaged figures takes an Athletics test."),
    _field("mount_actions", "Mounts' actions", "A mount moves no more often in a round than its own actions allow."),
    _field("areas", "Area spells", "Circles and cones, or square blocks.", ("templates", "squares")),
    _field("stray_blows", "Stray blows", "A double on a blow at a grappled figure strikes its holder."),
    _field("reroll_initiative", "Reroll initiative", "Initiative is rolled every round."),
    _field("wind", "Wind", "Shooting is at -5, -10 or -50, and impossible in a gale.", WINDS),
    _field("indoors", "Indoors", "Spells that need the open sky cannot be cast."),
)
