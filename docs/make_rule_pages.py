"""Makes docs/grid.md from the rule book and the tables. Run it after changing anything in assets/rules/grid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from game.engine.display import Rule
from game.files.rulesets import load_ruleset
from game.files.scenarios import read_scenario
from game.rules.grid.model import sheet
from game.rules.grid.model.arms import has_style
from game.rules.grid.model.spells import Spell
from game.rules.grid.model.state import GridState

PAGE = Path(__file__).with_name("grid.md")
INTRODUCTION = """\
<!-- Made by docs/make_rule_pages.py from assets/rules/grid. Edit those, not this page. -->

# The grid rules

Percentile combat on a grid of 2 m squares. The game shows these same entries in its tooltips and its log, and
`spearpoint rules NAME` prints one. A **ruling** is our own decision, where the [sources](credits.md) leave a gap.

CA stands for Combat Actions, MOV for movement rating, HP for hit points and AP for armour points.
"""
BONUSES = {
    "attack": "attack", "damage": "damage", "fire": "D6 of fire", "pierce": "AP ignored", "parry": "parry",
    "weapon_ap": "weapon AP", "armour": "AP", "mov": "MOV", "ward": "ward",
}  # fmt: skip


def page() -> str:
    rules = load_ruleset("grid")
    chapters = {name: list(within) for name, within in groupby(rules.book.values(), lambda rule: rule.chapter)}
    contents = [(link(name), ", ".join(link(rule.title) for rule in within)) for name, within in chapters.items()]
    contents.append(("Tables", f"{link('Stock figures')}, {link('Spells')}"))
    blocks = [INTRODUCTION.strip(), table(("Chapter", "Rules"), contents)]
    for name, within in chapters.items():
        blocks += [f"## {name}", *(block for rule in within for block in entry(rule))]
    blocks += [
        "## Stock figures",
        'A [scenario](scenarios.md) uses one with `like = "NAME"`. CA includes the style action, MOV allows for '
        "armour, and HP and AP are those of the chest or forequarters.",
        table(
            ("Name", "Base", "CA", "MOV", "Combat", "Evade", "Damage", "HP", "AP", "Weapons", "Notes"),
            (figure_row(name, stock["about"]) for name, stock in rules.stock.items()),
        ),
        "## Spells",
        "A spell with + after its Magnitude may be cast at a greater one, and its numbers are for each point.",
        table(
            ("Name", "Magnitude", "Reach", "Resisted by", "Numbers", "Effect"),
            map(spell_row, alone(next(iter(rules.stock))).spells.values()),
        ),
    ]
    return "\n\n".join(blocks) + "\n"


def entry(rule: Rule) -> Iterator[str]:
    yield f"### {rule.title}"
    yield f"`{rule.name}`: {rule.text}"
    if rule.ruling:
        yield f"> **Ruling.** {rule.ruling}"


def alone(stock: str) -> GridState:
    """A stock figure on an empty field."""
    figure = {"name": stock, "side": "Any", "at": [0, 0], "like": stock}
    state = read_scenario({"map": {"rows": ["." * 8] * 8}, "figures": [figure]}, PAGE).start
    assert isinstance(state, GridState)
    return state


def figure_row(name: str, about: str) -> Sequence[object]:
    state = alone(name)
    figure = state.figures[name]
    profile = figure.profile
    chest = (*profile.parts_of("chest"), 0)[0]
    weapons = [item.name for item in figure.items] or [weapon.name for weapon in profile.natural]
    lists = {
        "Spare": [item.name for item in figure.spare],
        "Rides": [state.carrier(figure).profile.species] if figure.mount else [],
        "Traits": sorted(profile.traits),
        "Spells": [spell.name for spell in profile.spells],
    }
    return (
        name,
        "{}x{}".format(*profile.size),
        sheet.own_actions(figure) + has_style(state, figure),
        f"{sheet.mov(state, figure)}{' flying' * bool(profile.fly)}",
        profile.skills["combat"],
        profile.skills["evade"],
        profile.damage_modifier().signed,
        profile.hit_points[chest],
        sheet.armour_on(state, figure, chest),
        ", ".join(weapons),
        " ".join([about, *(f"{label}: {', '.join(names)}." for label, names in lists.items() if names)]),
    )


def spell_row(spell: Spell) -> Sequence[object]:
    shapes = {
        "round": f"{spell.area} m radius",
        "cone": f"cone {spell.length} m by {spell.area} m",
        "painted": f"{spell.area**2} squares",
        "map": "whole map",
    }
    numbers = [
        spell.damage and f"{spell.damage} damage",
        spell.heals and f"heals {spell.heals} HP",
        spell.rests and f"{spell.rests} level of fatigue",
        *(f"{amount:+} {BONUSES[to]}" for to, amount in spell.bonus.items()),
        shapes.get(spell.shape),
        spell.outdoors and "outdoors only",
    ]
    return (
        spell.name,
        f"{spell.magnitude}{'+' * spell.grows}",
        spell.reach,
        spell.resist.title(),
        ", ".join(str(number) for number in numbers if number),
        spell.about,
    )


def link(heading: str) -> str:
    anchor = heading.lower().replace(" ", "-").replace("'", "")
    return f"[{heading}](#{anchor})"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
