"""Edits one figure of a group, which is an entry that stands for several. The others keep their names and squares."""

from collections.abc import Callable, Collection, Sequence

from game.board.base import Base
from game.ui.editor.drafts.contents import Contents, TomlTable, with_keys
from game.ui.editor.drafts.figures import (
    PlacedFigure,
    names_of,
    preview_miniatures,
    squares_of,
    with_entry_replaced,
    with_squares,
    without_objectives_to_fell,
)


def pin_groups(
    contents: Contents, placed: Sequence[PlacedFigure], is_touched: Callable[[PlacedFigure], bool]
) -> Contents:
    """Return the contents with a square written out for each member of any group that has an `is_touched` figure."""
    for index in {figure.entry for figure in placed if is_touched(figure)}:
        entry, squares = contents["figures"][index], [one.base.corner for one in placed if one.entry == index]
        if len(squares_of(entry)) < len(squares) == len(names_of(entry)):
            contents = with_entry_replaced(contents, index, with_squares(entry, squares))
    return contents


def split_group(contents: Contents, figure: PlacedFigure) -> tuple[Contents, int]:
    """Return the contents with the figure's group split into single entries, and the index of the figure's entry.

    A group that is written with one square stays together.
    """
    figures = list(contents["figures"])
    entry = figures[figure.entry]
    if len(squares_of(entry)) == 1:
        return contents, figure.entry
    figures[figure.entry : figure.entry + 1] = [
        _member_entry(entry, number) for number in range(len(squares_of(entry)))
    ]
    return {**contents, "figures": figures}, figure.entry + figure.number


def without_figure(contents: Contents, figure: PlacedFigure) -> Contents:
    """Return the contents without this one figure."""
    figures = list(contents["figures"])
    entry = figures[figure.entry]
    count = len(names_of(entry))
    if count > len(squares_of(entry)):  # the scenario is faulty, so the squares of the group are unknown
        return with_entry_replaced(contents, figure.entry, with_keys(entry, count=count - 1))
    figures[figure.entry : figure.entry + 1] = _entries_for_members(entry, set(range(count)) - {figure.number})
    return without_objectives_to_fell(with_keys(contents, figures=figures), [figure.name])


def filter_figures(contents: Contents, stays: Callable[[Base], bool]) -> Contents:
    """Return the contents with only the figures for whose base `stays` is true."""
    figures: list[TomlTable] = []
    for entry in contents.get("figures", ()):
        base = preview_miniatures(contents, entry)[0].base
        figures += _entries_for_members(
            entry, [number for number, at in enumerate(squares_of(entry)) if stays(base.shifted(*at))]
        )
    result = with_keys(contents, figures=figures)
    return without_objectives_to_fell(result, removed_names(contents, result))


def removed_names(before: Contents, after: Contents) -> list[str]:
    """Return the names of the figures that are in `before` but not in `after`."""
    left = {name for entry in after.get("figures", ()) for name in names_of(entry)}
    return [name for entry in before.get("figures", ()) for name in names_of(entry) if name not in left]


def _entries_for_members(entry: TomlTable, numbers: Collection[int]) -> list[TomlTable]:
    """Return entries for only the group's members with these indexes: one each if the numbering has a gap."""
    squares = squares_of(entry)
    if len(numbers) == len(squares):
        return [entry]
    if len(numbers) > 1 and max(numbers) == len(numbers) - 1:
        return [with_squares(entry, squares[: len(numbers)])]
    return [_member_entry(entry, number) for number in sorted(numbers)]


def _member_entry(entry: TomlTable, number: int) -> TomlTable:
    """Return an entry of its own for one figure of a group, with the same name and square."""
    own = with_keys(entry, name=f"{entry['name']} {number + 1}", at=list(squares_of(entry)[number]), count=None)
    if isinstance(mount := entry.get("mount"), dict) and mount.get("name"):
        own["mount"] = {**mount, "name": f"{mount['name']} {number + 1}"}
    return own
