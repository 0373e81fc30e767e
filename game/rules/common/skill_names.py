"""Reads a figure's skills under the names that sister games give them."""

from collections.abc import Collection

from game.engine.skill_names import our_skill
from game.schema.reading import Table, plain, quoted


def use_our_names(skills: Table, ours: Collection[str]) -> None:
    """Rename the keys of a figure's `skills` to our names for them. Two names for one skill are a fault."""
    for key in [key for key in skills.data if key not in ours]:
        if not (name := our_skill(key, ours)) or plain(name) == key:
            continue
        score, written = skills.data.pop(key), skills.written.pop(key)
        if name in skills.data:
            skills.fault(written, f"this is the same skill as {quoted(skills.written[name])}; give only one of them")
        else:
            skills.data[name], skills.written[name] = score, written
