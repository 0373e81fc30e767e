"""The keys of a weapon and of a spell, as forms."""

from typing import Any

from game.engine.design import Field, Section
from game.rules.ranks.model.edition import Edition
from game.rules.ranks.model.gear import SHORTEST, Weapon
from game.rules.ranks.model.spells import Spell
from game.rules.ranks.setup.reading.rows import ASPECTS, EFFECTS, LONGEST_RANGE, MOST_POINTS

_KINDS = {
    "melee": "held",
    "shield": "covers",
    "natural": "claw, bite",
    "bow": "or sling",
    "thrown": "",
    "firearm": "",
    "grenade": "",
}
_ANY_EDITION = {
    "no special": "It never bashes, chops or impales.",
    "martial": "It has a special effect only with the Martial Arts skill.",
    "no parry": "It cannot parry.",
    "long": "It reaches a square further.",
    "shot": "Stones or pellets: nothing is left in the wound.",
}
_SWORDPLAY = {
    "sets": "It can be set against a charge.",
    "pike": "When set, it strikes before anything else in a charge.",
    "lance": "It strikes first in a charge, but for a pike.",
    "polearm": "Its parry harms a weapon only on a critical.",
    "whip": "A parry that beats it may pull it from the hand.",
    "swordbreaker": "A special parry may snap the attacker's weapon.",
    "barbed": "It is twice as hard to pull out of a wound.",
    "serrated": "Its cuts do 1 more damage, 2 on a special and 3 on a critical.",
}
_GUNPLAY = {
    "bursts": "It can fire bursts.",
    "jams": "When it fails it jams. Otherwise the round is only a dud.",
    "bipod": "It can be braced anywhere.",
}
_TICKS_ACROSS = 5
_EFFECTS = {
    "edge": "on a blade or point",
    "weight": "on a blunt weapon",
    "dart": "on the next missile",
    "fire": "new weapon dice",
    "harm": "past armour",
}


def _number(key: str, label: str, usual: int | None, low: int, high: int, hint: str = "") -> Field:
    return Field(key, label, "number", usual, (), low, high, hint)


def weapon_form(edition: Edition) -> tuple[Section, ...]:
    is_old = edition.has_old_results
    blow = (
        Field("kind", "Kind", "choice", "melee", tuple(_KINDS), glosses=_KINDS),
        Field("damage", "Damage", "text", "", hint="Dice, such as 1D8+1."),
        _number("rank", "Strike rank", 3, 0, SHORTEST, "The longer the weapon, the lower."),
        _number("hands", "Hands", 1, 1, 2),
        Field("art", "Picture", "item art", ""),
        _number("ap", "Hit points" if is_old else "Armour points", 8, 1, 100, "For a shield, what it stops."),
        Field("enc", "ENC", "text", "1", hint="Its weight, such as 1.5."),
        Field("impale", "Impales for", "text", "", hint="Dice, if not the usual ones."),
        _number("flexible", "Flexible, %", 0, 0, 100, "It comes off a parry against it, and goes on its fumbles."),
        _number("covers", "Shield covers", 0, 0, 6, "The locations that a shield covers, besides the arm."),
    )
    missile = (
        _number("range", "Range, in metres", None, 2, LONGEST_RANGE, "At full skill."),
        _number("max_range", "Longest range", None, 2, LONGEST_RANGE, "At half skill, in place of the usual ranges."),
        _number("load", "Shots when loaded", None, 0, 1000, "Leave it empty for a bow, whose arrows are drawn."),
        _number("reload_rounds", "Rounds to reload", 1, 1, 20),
        _number("reload_shots", "Shots to a reload", 0, 0, 1000, "With 0, it is filled."),
        _number("fails_on", "Fails on", None, 2, 100, "The least roll on which it jams or is a dud."),
        Field("once_a_round", "Once a round", "flag", False, hint="However many ranks are left."),
    )
    grip = Field("either_grip", "Either grip", "flag", False, hint="It takes the other hand too, if that is free.")
    traits = _ANY_EDITION | (_GUNPLAY if edition.has_gunplay else _SWORDPLAY)
    rows = tuple(
        Field("traits", "", "several", (), tuple(traits)[start : start + _TICKS_ACROSS], glosses=traits)
        for start in range(0, len(traits), _TICKS_ACROSS)
    )
    return (
        Section("", "The weapon", blow, 5),
        Section("", "How it wounds", (Field("aspects", "", "several", (), ASPECTS), grip), 2),
        Section("", "As a missile", missile, 4),
        Section("", "Qualities", rows),
    )


_CASTING = (
    Field("effect", "Effect", "choice", "armour", EFFECTS, glosses=_EFFECTS),
    _number("points", "Points", 0, 0, MOST_POINTS, "Its cost. With 0 the caster chooses, up to what it knows."),
    _number("range", "Range, in metres", 50, 0, LONGEST_RANGE, "With 0, it is cast by touch."),
    Field("dice", "Dice", "text", "", hint="For harm or fire, such as 1D3."),
)
_EACH_POINT = (
    _number("skill", "Skill, %", 0, 0, 100, "Added by edge, weight and dart. Shimmer takes it from attackers."),
    _number("damage", "Damage", 0, 0, 100, "Added by edge, weight and dart."),
    _number("armour", "Armour", 0, 0, 100),
)
_LIMITS = (
    Field("maintained", "Maintained", "flag", False, hint="It lasts only while its caster is conscious."),
    Field("stops_criticals", "Stops criticals", "flag", False, hint="Its armour counts against a critical hit too."),
)
SPELL = (
    Section("", "", (Field("about", "What the player is told", "text", ""),)),
    Section("", "Casting", _CASTING, 4),
    Section("", "For each point", _EACH_POINT, 4),
    Section("", "", _LIMITS, 4),
)


def weapon_summary(weapon: Weapon, edition: Edition) -> str:
    strength = f"{weapon.armour} {'HP' if edition.has_old_results and weapon.kind != 'shield' else 'AP'}"
    facts = (
        f"{weapon.damage} {'/'.join(weapon.aspects) * weapon.is_melee}".strip(),
        f"{weapon.bands[0].metres} m" if weapon.bands else f"rank {weapon.rank}" * weapon.is_melee,
        f"{weapon.load} shots" * (weapon.load > 1) or strength * weapon.can_parry,
        f"ENC {weapon.enc:g}" * (weapon.kind != "natural"),
        weapon.kind if weapon.kind in ("natural", "shield", "thrown") else "two hands" * (weapon.hands == 2),
        ", ".join(sorted(weapon.traits - {"no special", "martial", "jams"})),
    )
    return "  ·  ".join(filter(None, facts))


def spell_summary(spell: Spell) -> str:
    cost = f"{spell.points} point{'s' * (spell.points > 1)}" if spell.points else "Any points"
    return "  ·  ".join(filter(None, (cost, spell.text)))


def variant_row(row: dict[str, Any], weapon: Weapon) -> dict[str, Any]:
    """The row of a barbed or serrated weapon, from the plain one's."""
    return row | {"enc": weapon.enc, "ap": weapon.armour, "traits": sorted(weapon.traits)}
