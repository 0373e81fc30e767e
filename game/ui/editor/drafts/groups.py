"""Edits to single figures of an entry that stands for several. The others keep their names and squares."""

from collections.abc import Callable, Collection, Sequence

from game.board.base import Base
from game.ui.editor.drafts.contents import Contents, Entry, with_keys
from game.ui.editor.drafts.figures import Stand, at_squares, forgetting, names_of, specimen, squares_of, with_figure


def pinned(contents: Contents, stands: Sequence[Stand], is_touched: Callable[[Stand], bool]) -> Contents:
    """Each crowd that an edit touches, and that was written with one square, gets a square for each figure."""
    for index in {stand.entry for stand in stands if is_touched(stand)}:
        entry, squares = contents["figures"][index], [one.base.corner for one in stands if one.entry == index]
        if len(squares_of(entry)) < len(squares) == len(names_of(entry)):
            contents = with_figure(contents, index, at_squares(entry, squares))
    return contents


def singled_out(contents: Contents, stand: Stand) -> tuple[Contents, int]:
    """Also gives the figure's place among the entries. A crowd that has not been pinned stays together."""
    figures = list(contents["figures"])
    entry = figures[stand.entry]
    if len(squares_of(entry)) == 1:
        return contents, stand.entry
    figures[stand.entry : stand.entry + 1] = [_member(entry, number) for number in range(len(squares_of(entry)))]
    return {**contents, "figures": figures}, stand.entry + stand.number


def removed(contents: Contents, stand: Stand) -> Contents:
    figures = list(contents["figures"])
    entry = figures[stand.entry]
    count = len(names_of(entry))
    if count > len(squares_of(entry)):  # the scenario is faulty, so nobody knows where each of the crowd stands
        return with_figure(contents, stand.entry, with_keys(entry, count=count - 1))
    figures[stand.entry : stand.entry + 1] = _only(entry, set(range(count)) - {stand.number})
    return forgetting(with_keys(contents, figures=figures), [stand.name])


def keeping(contents: Contents, stays: Callable[[Base], bool]) -> Contents:
    """With only the figures on these bases."""
    figures: list[Entry] = []
    for entry in contents.get("figures", ()):
        base = specimen(contents, entry)[0].base
        figures += _only(entry, [number for number, at in enumerate(squares_of(entry)) if stays(base.shifted(*at))])
    result = with_keys(contents, figures=figures)
    return forgetting(result, names_gone(contents, result))


def names_gone(before: Contents, after: Contents) -> list[str]:
    left = {name for entry in after.get("figures", ()) for name in names_of(entry)}
    return [name for entry in before.get("figures", ()) for name in names_of(entry) if name not in left]


def _only(entry: Entry, numbers: Collection[int]) -> list[Entry]:
    """The reader numbers an entry's figures from 1, so after a gap each needs an entry of its own."""
    squares = squares_of(entry)
    if len(numbers) == len(squares):
        return [entry]
    if len(numbers) > 1 and max(numbers) == len(numbers) - 1:
        return [at_squares(entry, squares[: len(numbers)])]
    return [_member(entry, number) for number in sorted(numbers)]


def _member(entry: Entry, number: int) -> Entry:
    own = with_keys(entry, name=f"{entry['name']} {number + 1}", at=list(squares_of(entry)[number]), count=None)
    if isinstance(mount := entry.get("mount"), dict) and mount.get("name"):
        own["mount"] = {**mount, "name": f"{mount['name']} {number + 1}"}
    return own
