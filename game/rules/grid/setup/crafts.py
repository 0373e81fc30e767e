"""The keys of a weapon and of a spell, as forms."""

from game.engine.design import Field, Section
from game.rules.grid.model.spells import FIVE_MINUTES, Spell
from game.rules.grid.model.weapons import LIMBS, MANOEUVRES, REACHES, SIZES, Weapon

_SIZES = dict(zip(SIZES, ("small", "medium", "large", "huge", "enormous"), strict=True))
_REACHES = dict(zip(REACHES, ("touch", "short", "medium", "long", "very long: a square more"), strict=True))
_SHIELDS = {"arm": "strapped on; parries missiles", "fist": "held in the fist"}
_BONUSES = {
    "attack": "Attack skill", "parry": "Parry skill", "damage": "Damage", "fire": "Fire, in D6",
    "pierce": "Armour ignored", "armour": "Armour", "weapon_ap": "Weapons' AP", "mov": "MOV, in metres",
    "ward": "Magnitude stopped",
}  # fmt: skip


def _number(key: str, label: str, usual: int | None, low: int, high: int, hint: str = "", within: str = "") -> Field:
    return Field(key, label, "number", usual, (), low, high, hint, within)


def _choice(key: str, label: str, *choices: str, hint: str = "") -> Field:
    return Field(key, label, "choice", choices[0], choices, hint=hint)


_BLOW = (
    Field("damage", "Damage", "text", "", hint="Dice, such as 1D8+1."),
    Field("size", "Size", "choice", "S", SIZES, hint="For parrying and being parried.", glosses=_SIZES),
    Field("reach", "Reach", "choice", "T", REACHES, hint="The longer strikes first in a charge.", glosses=_REACHES),
    _number("hands", "Hands", 1, 1, 2),
    Field("art", "Picture", "item art", ""),
    _number("ap", "Armour points", 4, 0, 100),
    _number("hp", "Hit points", 8, 1, 1000),
    _number("enc", "ENC", 1, 0, 100, "Its weight."),
    _number("STR", "Least STR", 0, 0, 1000, "Each point that the wielder lacks costs 5 skill."),
    _number("DEX", "Least DEX", 0, 0, 1000, "Each point that the wielder lacks costs 5 skill."),
)
_USES = (
    _number("range", "Range, in metres", None, 1, 2000, "Makes it a missile weapon."),
    _number("load", "Actions to reload", 0, 0, 20, "With 0, a missile weapon is thrown."),
    _number("range", "Also thrown, metres", None, 1, 2000, "For a close weapon that can be thrown.", "throw"),
    Field("damage", "Two-handed damage", "text", "", hint="If it differs.", within="two_hands"),
    _choice("limb", "Natural weapon of", "", *LIMBS),
    Field("shield", "Shield", "choice", "", ("", *_SHIELDS), glosses=_SHIELDS),
    _number("guard", "Guard", 0, 0, 100, "Armour for the arm that holds it."),
    _number("barbs", "Barbs", 0, 0, 100, "Extra damage when it is pulled out of a wound."),
)
_QUALITIES = (
    Field("damage_modifier", "Damage modifier", "flag", True, hint="The wielder's damage modifier is added."),
    Field("set", "Can be set", "flag", False, hint="It can be braced against a charge, or couched on a mount."),
    Field("flexible", "Flexible", "flag", False, hint="Parries with it and against it are a size smaller."),
    Field("mounted", "Shot mounted", "flag", True, hint="It can be shot from the saddle."),
    Field("parried", "Shields parry it", "flag", True, hint="A shield can parry it as a missile."),
)
WEAPON = (
    Section("", "The weapon", _BLOW, 5),
    Section("", "Manoeuvres", (Field("manoeuvres", "", "several", (), MANOEUVRES),)),
    Section("", "Other uses", _USES, 5),
    Section("", "Qualities", _QUALITIES, 5),
)

_CASTING = (
    _number("magnitude", "Magnitude", 1, 1, 20, "Its cost in magic points. Casting takes half as many actions."),
    _choice("reach", "Reach", "ranged", "touch", "self"),
    _choice("for", "Cast on", "enemy", "friend"),
    _choice("resist", "Resisted by", "", "persistence", "resilience", "evade"),
    _number("rounds", "Lasts, in rounds", FIVE_MINUTES, 1, 1000, "For a mood, a bonus or light."),
    _choice("shape", "Area", "", "round", "cone", "painted", "map", hint="With none, it is cast at one figure."),
    _number("area", "Radius or width, m", 2, 1, 40),
    _number("length", "Cone's length, m", 10, 2, 100),
    Field("grows", "Grows", "flag", False, hint="It may be cast at a greater Magnitude, for that many times as much."),
    Field("outdoors", "Needs open sky", "flag", False),
)
_EFFECTS = (
    Field("damage", "Damage", "text", "", hint="Dice, such as 1D6."),
    _choice("strikes", "Location struck", "random", "chosen", "all"),
    _choice("armour", "Armour that counts", "all", "magic", "none"),
    _number("heals", "Heals", 0, 0, 100, "Hit points, to one location."),
    _number("rests", "Fatigue lifted", 0, 0, 10),
    _choice("mood", "Mood", "", "befuddled", "demoralised", "fanatical"),
    _choice("light", "Makes its area", "", "lit", "dark"),
    Field("counters", "Cancels spells", "flag", False, hint="It may be cast as a reaction."),
)
_LASTING = (
    *(_number(key, label, 0, 0 if key == "fire" else -100, 100, within="bonus") for key, label in _BONUSES.items()),
    _choice("weapons", "Only for weapons", "", "edged", "blunt"),
)
SPELL = (
    Section("", "", (Field("about", "What the player is told", "text", ""),)),
    Section("", "Casting", _CASTING, 5),
    Section("", "Effect", _EFFECTS, 5),
    Section("", "Lasting bonuses", _LASTING, 5),
)


def weapon_summary(weapon: Weapon) -> str:
    facts = (
        str(weapon.damage),
        f"{weapon.range} m" if weapon.range else f"size {SIZES[weapon.size]}, reach {REACHES[weapon.reach]}",
        "natural" if weapon.limb else "shield" if weapon.shield else "two hands" * (weapon.hands == 2),
        ", ".join(sorted(weapon.manoeuvres)).replace("-", " "),
    )
    return "  ·  ".join(filter(None, facts))


def spell_summary(spell: Spell) -> str:
    facts = f"Magnitude {spell.magnitude}{'+' * spell.grows}", str(spell.damage or ""), spell.about
    return "  ·  ".join(filter(None, facts))
