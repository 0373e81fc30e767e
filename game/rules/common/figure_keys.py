"""The figure keys that rulesets share: `weapons`, `spare`, `spells`, `species`, `shape`, `base`, `reach`, `turned`,
`mount` and `art`.

`stats`, `skills` and `damage_modifier` are in d100/figure_keys.py, `hide`, `hit_points` and `wounds` in
d100/location_keys.py, and `body` in d100/armoury.py. A ruleset's own keys are in its setup/keys.py.
"""

from base64 import b64encode
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from game.board.base import LARGEST_BASE, Base, Square
from game.engine.state import Piece
from game.rules.common.size import SHAPES, Build, base_size
from game.rules.common.skill_names import our_skill
from game.schema.forms import Form, Section, keys_of_form
from game.schema.keys import Key, choice, flag, number, text, tidy_keys, without_defaults
from game.schema.reading import Table, as_numbers, as_whole

SHAPE = choice("shape", "Shape", SHAPES, "With its size, this sets its base.")
SPECIES = text("species", "Species", "human")
ART = Key("art", "", "body art")
WEAPONS = Key("weapons", "Add a weapon", "list", (), listed_in="weapons")
SPARE = Key("spare", "Add a spare", "list", (), listed_in="weapons")
SPELLS = Key("spells", "Add a spell", "list", (), listed_in="spells")
_BASES = (f"{long} x {wide}" for long in range(1, LARGEST_BASE + 1) for wide in range(1, long + 1))
_BASE = choice("base", "Base, in squares", ("", *_BASES), default="by its size")
_REACH = number("reach", "Reach, in squares", 1, 1, LARGEST_BASE)
_TURNED = flag("turned", "Turned")


def read_build(entry: Table, siz: int) -> Build:
    """Read the keys `shape`, `base` and `reach`, whose defaults follow from `siz`."""
    shape = SHAPE.read(entry)
    size = _BASE.read(entry, default=base_size(siz, shape), convert=_as_base_size)
    return Build(shape, size, _REACH.read(entry, default=min(size)))


def _as_base_size(value: Any) -> tuple[int, int]:
    """Check a value written as [width, height], and return it as the size of a base."""
    width, height = (as_whole(side, 1, LARGEST_BASE) for side in as_numbers(value, "[width, height]"))
    return width, height


def read_base(entry: Table, at: Square, size: tuple[int, int]) -> Base:
    """Return a base of this size at the square, with width and height swapped if the entry says `turned`."""
    return Base(*at, *(size[::-1] if _TURNED.read(entry) else size))


def write_build_and_look(figure: Piece, build: Build, siz: int, art: str, picture: bytes) -> dict[str, Any]:
    """Return the keys that `read_build` and `read_base` read, and those for the miniature and the GM's picture."""
    return without_defaults(
        shape=(build.shape, SHAPE.default),
        base=(list(build.size), list(base_size(siz, build.shape))),
        reach=(build.reach, min(build.size)),
        turned=(not figure.mount and figure.base[2:] != build.size, False),
        picture=({"data": b64encode(picture).decode()}, {"data": ""}),
        art=(art, None),
    )


def reach_and_base_keys(size: tuple[int, int]) -> tuple[Key, Key]:
    """Return the keys `reach` and `base` for the form of a figure whose base now has this size."""
    return _REACH.but(default=min(size)), _BASE.but(glosses={_BASE.default: f"{size[0]} x {size[1]}"})


def mount_key(stock: Mapping[str, Any], traits: Collection[str]) -> Key:
    """Return the key `mount`, whose choices are the stock figures that have one of these traits."""
    mounts = (name for name, entry in stock.items() if any(trait in traits for trait in entry.get("traits", ())))
    return choice("mount", "Rides", ("", *mounts), "A mount must be larger than its rider.")


def look_page(usual_art: str) -> Form:
    """Return the designer's page for choosing a miniature."""
    return {"Look": [Section("Painted miniature", [ART.but(default=usual_art)])]}


def tidy_entry(entry: Mapping[str, Any], form: Form) -> dict[str, Any]:
    """Return the entry as the form spells it, with our names for its skills, and without empty values.

    A skill that is given under two names keeps both, so that the fault can be shown.
    """
    keys = keys_of_form(form)
    tidy = tidy_keys(entry, keys)
    if isinstance(skills := tidy.get("skills"), dict):
        ours = [key.name for key in keys if key.within == "skills"]
        names = {name: our_skill(name, ours) or name for name in skills}
        uses = Counter(names.values())
        tidy["skills"] = {names[name] if uses[names[name]] == 1 else name: score for name, score in skills.items()}
    return without_blanks(tidy_keys(tidy, keys))


def without_blanks(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return the entry without empty lists and tables, and without `mount = false`."""
    return {key: value for key, value in entry.items() if value not in ({}, []) and (key != "mount" or value)}
