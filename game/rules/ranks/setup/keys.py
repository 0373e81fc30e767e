"""The figure keys `stats`, `traits`, `move`, `fly`, `enc`, `facing`, `spell_points` and the skill `combat`, and the
keys of [options].

A figure's other keys are in:
- common/figure_keys.py: `weapons`, `spare`, `spells`, `species`, `shape`, `base`, `reach`, `turned`, `mount`, `art`
- d100/figure_keys.py: `skills`, `damage_modifier`
- d100/location_keys.py: `hide`, `hit_points`, `wounds`
- d100/armoury.py: `body`
- armour.py: `armour`, `underneath`
- gear.py: `slung`, `ammunition`, `loaded`, `weapon_damage`, `unready`
- harm.py: what an earlier fight left, such as `bleeding`, `tired` and `magic_points`
- figure_reader.py: `prone`, `unaware`, `surprised`

The keys of a row of [weapons] or [spells] are in item_keys.py.
"""

from game.engine.display import COMPASS
from game.rules.d100.figure_keys import SPECIES, characteristic_keys, skill_key
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.state import Options
from game.rules.ranks.setup.armour import as_enc
from game.rules.ranks.setup.item_keys import POINTS
from game.schema.keys import Key, choice, flag, number, several, with_defaults_from

STATS = characteristic_keys(
    STR="Strength: damage, fatigue points, and keeping hold of a weapon.",
    CON="Constitution: hit points, fatigue points, and bearing wounds.",
    SIZ="Size: hit points, damage, strike rank and its base.",
    INT="Intelligence: the higher it is, the later it declares.",
    POW="Power: magic points, and casting and resisting spells.",
    DEX="Dexterity: strike rank, and keeping its feet.",
    CHA="Charisma. It plays no part in a fight.",
)
_TRAITS = {
    "mount": "A friend may ride it.",
    "vehicle": "It never fights, and moves only with a driver.",
    "windscreen": "Shots at its driver go through glass, and its sides hide the legs and abdomen.",
    "closed": "No blow can reach its driver, nor can the driver strike out.",
    "drawn": "A vehicle that an animal pulls, such as a cart.",
    "invisible": "Attacks on it are at -75%, or -20% once it has attacked that round.",
    "night sight": "Ignores dim light and darkness.",
    "swimmer": "Moves freely in deep water.",
}
TRAITS = several("traits", "trait", _TRAITS)
MOVE = number("move", "Metres a rank", 3, 0, 30)
FLY = number("fly", "Flies, metres a rank", 0, 0, 30)
# Each of these is read into Profile's attribute of the same name, drawn under "Build", and written for a survivor.
PROFILE = (SPECIES.but(hint="A mount is named after it."), MOVE, FLY)
ENC = number(
    "enc", "Other ENC", 0, 0, 1000, "What it carries besides armour and weapons.", convert=as_enc, attribute="pack"
)
COMBAT = skill_key("combat", 25, "For any weapon that has no skill of its own.")
FACING = choice("facing", "Facing", COMPASS, default="south")
SPELL_POINTS = POINTS.but(default=1, low=1, hint="", within="spell_points")  # there is one for each spell

OPTIONS = with_defaults_from(
    Options(),
    flag("tiring", "Tiring", "Each round of melee costs a fatigue point."),
    flag("every_rank", "Ask on every rank", "Each side is asked on every rank whether it changes an action."),
    flag("prone_helps_shooters", "Prone helps shooters", "The bonus against a prone target counts for missiles too."),
)


def options_offered(edition: Edition) -> tuple[Key, ...]:
    """Return the options that make a difference under this edition."""
    return tuple(key for key in OPTIONS if edition.has_gunplay or key.name != "prone_helps_shooters")
