"""Placing figures, and changing the one that is chosen."""

from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import pygame

from game.board.base import Base
from game.board.board import Board
from game.disk.errors import FileError
from game.engine.display import Miniature
from game.files.library import keep_figures, own_figures, used_by, with_stock
from game.importers.creatures import read_creatures
from game.render.miniature import draw_miniature, portrait
from game.render.overlays import DANGER, GOLD, draw_ring
from game.render.shapes import Point
from game.scenario.keys import ARRIVES, HIDDEN
from game.scenario.namesakes import told_apart
from game.schema.keys import flag
from game.schema.reading import plain
from game.ui.briefing import counted
from game.ui.canvas import Column
from game.ui.controls import buttons, heading, key_control, tile, tiles, toggle
from game.ui.dialogs import Dialog, message, show_faults
from game.ui.editor.asking import TextDialog, typed_name
from game.ui.editor.compass import compass
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts import figures, groups
from game.ui.editor.drafts.clips import turned_about
from game.ui.editor.drafts.contents import Contents, Entry, tables_in, with_keys
from game.ui.editor.drafts.figures import PLACING, Stand, is_sound, specimen
from game.ui.editor.panel import Panel
from game.ui.editor.removing import change_and_tell
from game.ui.widgets import Button


class Pick(NamedTuple):
    """A figure in the palette."""

    entry: Entry
    tables: Entry
    about: str
    miniatures: tuple[Miniature, ...]


class FiguresPanel(Panel):
    name = "Figures"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._palette = cache(self._gather)
        self._pick: Pick | None = None
        self._unsaved: list[Pick] = []
        self._picked_under = context.rules.name
        self._changes_all = False  # of an entry's several figures, and not only the chosen one

    @property
    def hint(self) -> str:
        if self.context.stand:
            return "Drag it to move it. Click open ground to go back to the list."
        if self._pick:
            return f"Click to place {self._pick.entry['name']} for {self.context.side}. Click a figure to change it."
        return "Pick a figure from the list to place it. Click one on the map to change it, or drag it."

    def keys(self) -> list[Button]:
        if not (stand := self.context.stand):
            return []
        turn = self._turn if stand.base.is_oblong else None
        return [
            Button("Rename", self._ask_for_name, "F2"),
            Button("Turn", turn, "R"),
            Button("Design", partial(self._design, stand), "D"),
            Button("Remove", partial(self._remove, stand), "Delete"),
        ]

    def draw(self, column: Column) -> None:
        context = self.context
        if self._picked_under != context.rules.name:
            self._picked_under, self._pick, self._unsaved = context.rules.name, None, []
        if stand := context.stand:
            self._draw_chosen(column, stand)
            return
        self.draw_side_choice(column, context.side, partial(setattr, context, "side"))
        buttons(column, Button("Design one", partial(self._design, None)), Button("Paste creatures", self._paste))
        own, stock = self._palette(context.rules.name)
        for title, picks in ("Not saved", self._unsaved), ("Your own", own), ("Stock figures", stock):
            if picks:
                heading(column, title)
                self._draw_picks(column, picks, self._pick, self._take)

    def _draw_picks(self, column: Column, picks: list[Pick], chosen: Pick | None, take: Any) -> None:
        canvas, style = column.canvas, self.context.styles[self.context.side]
        for pick, rect in zip(picks, tiles(column, len(picks), 3, 70), strict=True):
            if canvas.shows(rect):
                tile(canvas, rect, pick.entry["name"], pick == chosen, partial(take, pick), pick.about)
                face = portrait(pick.miniatures[-1].look, style, canvas.px(46))
                canvas.stamp(face, (rect.centerx, rect.top + canvas.px(27)))

    def _draw_chosen(self, column: Column, stand: Stand) -> None:
        entry, tools = self._entry(stand), self.keys()
        buttons(column, Button("Back to the list", self.cancel, "Esc"))
        heading(column, stand.name)
        if (count := len(figures.names_of(entry))) > 1:
            hint = "They are one entry in the file. Otherwise, a change is to this figure alone."
            toggle(column, f"Change all {count}", self._changes_all, partial(setattr, self, "_changes_all"), hint)
        buttons(column, *tools[:2])
        buttons(column, *tools[2:])
        heading(column, "Side")
        self.draw_side_choice(column, entry["side"], lambda side: self._set("side", side))
        heading(column, "At the start")
        if len(stand.miniatures) > 1:
            buttons(column, Button("Dismount", lambda: self._replace({**self._chosen()[2], "mount": False})))
        else:
            buttons(column, Button("Give it a mount", self._ask_for_mount))
        setup = self.context.rules.setup
        key_control(column, HIDDEN, entry, self._set)
        for state in setup.starting_states:
            if state in entry or is_sound(self.context.contents, {**entry, state: True}):
                key_control(column, flag(state, state.capitalize()), entry, self._set)
        key_control(column, ARRIVES, entry, self._set)
        if setup.facing_key and (facing := stand.miniatures[-1].facing) is not None:
            heading(column, "Facing")
            compass(column, facing if setup.facing_key in entry else None, partial(self._set, setup.facing_key))

    def _gather(self, rules_name: str) -> tuple[list[Pick], list[Pick]]:
        rules, faults = self.context.rules, list[str]()
        own = [
            self._pick_of({**entry, "name": name}, tables)
            for name, (entry, tables) in own_figures(rules, faults).items()
        ]
        if faults:
            self.host.tell(faults[0])
        stock = [
            self._pick_of({"name": name.capitalize(), "like": name}, {}, one) for name, one in rules.setup.stock.items()
        ]
        return own, stock

    def _pick_of(self, entry: Entry, tables: Entry, told: Entry | None = None) -> Pick:
        about = f"{entry['name']}. {(told or entry).get('about', '')}".strip()
        return Pick(entry, tables, about, specimen({"rules": self.context.rules.name, **tables}, entry))

    @property
    def _tables(self) -> Entry:
        return tables_in(self.context.contents)

    def _take(self, pick: Pick) -> None:
        self._pick = None if pick == self._pick else pick

    def _entry(self, stand: Stand) -> Entry:
        entry: Entry = self.context.contents["figures"][stand.entry]
        return entry

    def _chosen(self) -> tuple[Contents, int, Entry]:
        """The contents in which what is to be changed is one whole entry, that entry's place, and the entry."""
        context, stand = self.context, self.context.stand
        assert stand
        contents, index = context.contents, stand.entry
        if not self._changes_all:
            contents, index = groups.singled_out(context.pinned(lambda one: one.name == stand.name), stand)
        return contents, index, contents["figures"][index]

    def _set(self, key: str, value: Any) -> None:
        self._replace(with_keys(self._chosen()[2], **{key: value or None}))

    def _turn(self) -> None:
        self._replace(turned_about(self.context.contents, self._chosen()[2]))

    def _replace(self, entry: Entry, tables: Entry | None = None) -> None:
        context, stand, names = self.context, self.context.stand, figures.names_of(entry)
        assert stand
        contents, index, _ = self._chosen()
        context.change(figures.with_figure(figures.with_tables(contents, tables or {}), index, entry))
        context.chosen = names[stand.number if len(names) > 1 else 0]

    def _remove(self, stand: Stand) -> None:
        context = self.context
        if self._changes_all:
            contents = figures.with_figure(context.contents, stand.entry, None)
        else:
            contents = groups.removed(context.pinned(lambda one: one.name == stand.name), stand)
        change_and_tell(context, contents, groups.names_gone(context.contents, contents))

    def _ask_for_name(self) -> None:
        contents, index, entry = self._chosen()
        others = with_keys(contents, figures=[*contents["figures"][:index], *contents["figures"][index + 1 :]])

        def give(text: str) -> None:
            name = typed_name(text)
            if figures.free_name(others, name, len(figures.names_of(entry))) != name:
                raise ValueError(f"Another figure is already called {name}.")
            self._set("name", name)

        self.host.ask(TextDialog(self.host, "Rename", "No two figures share a name.", entry["name"], give))

    def _ask_for_mount(self) -> None:
        contents, _, rider = self._chosen()
        own, stock = self._palette(self.context.rules.name)

        def astride(pick: Pick) -> Entry:
            return {**rider, "mount": with_keys(pick.entry, name=None) if pick in own else pick.entry["like"]}

        def take(pick: Pick) -> None:
            self.host.dismiss(dialog)
            brought = self._brought(pick)
            mount = with_keys(brought.entry, name=None) if pick in own else pick.entry["like"]
            self._replace({**rider, "mount": mount}, brought.tables)

        # The rules say what can carry it: a pair that they refuse has no second miniature.
        able = [
            one for one in (*own, *stock) if len(specimen(figures.with_tables(contents, one.tables), astride(one))) > 1
        ]

        def lay_out(column: Column) -> None:
            self._draw_picks(column, able, None, take)
            column.paragraph("" if able else "Nothing is big enough to carry it.")

        dialog = Dialog(self.host, f"A mount for {rider['name']}", lay_out, [Button("Cancel", None, "Esc")], 400)
        self.host.ask(dialog)

    def _design(self, stand: Stand | None) -> None:
        from game.ui.designer import open_designer

        context = self.context
        contents, index, old = self._chosen() if stand else (context.contents, None, None)
        others = [one for number, one in enumerate(contents.get("figures", ())) if number != index]

        def done(entry: Entry, tables: Entry) -> None:
            self._palette.cache_clear()  # a weapon may have changed
            if old:
                is_renamed = plain(entry["name"]) != plain(old["name"])
                name = figures.free_name(context.contents, entry["name"]) if is_renamed else entry["name"]
                placing = {key: old[key] for key in (*PLACING, "turned") if key in old}
                self._replace({**placing, **entry, **placing, "name": name}, tables)
            else:
                context.change(figures.with_tables(context.contents, tables))
                self._offer([self._pick_of(with_keys(entry, side=None), tables)])

        entry, folder = old or {"side": context.side}, context.draft.place.parent
        open_designer(
            self.host,
            context.rules,
            entry,
            self._tables,
            done,
            folder,
            self._palette.cache_clear,
            is_new=not old,
            others=others,
        )

    def _paste(self) -> None:
        def give(text: str) -> None:
            entries, tables, notes = read_creatures(text, self.context.rules, self._tables)
            self._keep(entries, tables)
            if notes:
                message(self.host, "What was approximated or left out", "\n".join(notes))

        note = "Paste the JSON from the Mythras Encounter Generator with Ctrl+V. The creatures go into your library."
        self.host.ask(TextDialog(self.host, "Paste creatures", note, "", give, is_long=True))

    def add_creatures(self, text: str) -> None:
        """They join the list, and stand for the chosen side as near the middle of the view as they fit."""
        context = self.context
        context.keep_typing()
        try:
            entries, tables, notes = read_creatures(text, context.rules, self._tables)
        except FileError as error:
            show_faults(self.host, "These creatures cannot be read", error)
            return
        picks = [self._pick_of(entry, tables) for entry in entries]
        middle = self.square(context.camera.to_map(context.camera.viewport.center))
        bases = [pick.miniatures[0].base for pick in picks]
        squares = figures.room_for(bases, Board(context.map), [stand.base for stand in context.stands], middle)
        contents = figures.lent(context.contents, tables)
        for entry, square in zip(entries, squares, strict=True):
            if square:
                contents = figures.enlisted(contents, {"name": "", "side": context.side, **entry, "at": list(square)})
            else:
                notes.append(f"{entry['name']}: there is no room for it on the map, so it is only in the list.")
        if added := len(squares) - squares.count(None):
            context.change(contents)
            self.host.tell(f"{counted(added, 'creature')} added to {context.side}")
        self._keep(entries, tables)
        context.chosen, self._pick, self.scroll.offset = None, None, 0
        if notes:
            message(self.host, "What was approximated or left out", "\n".join(notes))

    def _keep(self, entries: list[dict[str, Any]], tables: Entry) -> None:
        """Pasted creatures go into the library, and the first is picked."""
        try:
            kept = keep_figures(self.context.rules, entries, tables)
        except FileError as error:
            show_faults(self.host, "These creatures cannot be saved to your library", error)
            kept = [(entry, used_by(self.context.rules, [entry], tables)) for entry in entries]
        self._palette.cache_clear()
        self._offer([self._pick_of(*one) for one in kept])

    def _offer(self, picks: list[Pick]) -> None:
        """Picks the first. Any that the library could not take are listed apart from those that it has."""
        own = self._palette(self.context.rules.name)[0]
        for pick in picks:
            if all(pick.entry != one.entry for one in (*own, *self._unsaved)):
                self._unsaved.append(pick)
        self._pick = next((one for one in (*own, *self._unsaved) if one.entry == picks[0].entry), None)

    def _brought(self, pick: Pick) -> Pick:
        """With another name for any weapon or spell of its own whose name means something else in this scenario."""
        rules = self.context.rules
        entry, tables = told_apart(rules, pick.entry, pick.tables, with_stock(rules, self._tables))
        return pick._replace(entry=entry, tables=tables)

    def cancel(self) -> bool:
        if self.context.stand:
            self.context.chosen = None
            return True
        had_pick, self._pick = self._pick is not None, None
        return had_pick

    def release(self, start: Point, end: Point) -> None:
        context, (base, stand) = self.context, self._landing(start, end)
        if stand and base == stand.base:
            context.chosen, self.scroll.offset, self._changes_all = stand.name, 0, False
        elif not base or not self.is_on_map(end):
            context.chosen = None
        elif not Board(context.map).fits(base):
            self.host.tell("Its base does not fit there.")
        elif stand:
            contents = context.pinned(lambda one: one.name == stand.name)
            context.change(figures.moved(contents, stand, base.x - stand.base.x, base.y - stand.base.y))
        elif self._pick:
            pick = self._brought(self._pick)
            entry = {"name": "", "side": context.side, **pick.entry, "at": list(base.corner)}
            context.change(figures.enlisted(figures.lent(context.contents, pick.tables), entry))

    def _landing(self, start: Point, point: Point) -> tuple[Base | None, Stand | None]:
        """Where the figure in hand would stand, and which it is if it is already on the map."""
        (x, y), (first_x, first_y) = self.square(point), self.square(start)
        if stand := self.context.stand_at((first_x, first_y)):
            return stand.base.shifted(x - first_x, y - first_y), stand
        if self._pick and not self.context.stand:
            base = self._pick.miniatures[0].base
            return base.shifted(x - (base.width - 1) // 2, y - (base.height - 1) // 2), None
        return None, None

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        context = self.context
        base, stand = self._landing(start or point, point) if point and self.is_on_map(point) else (None, None)
        if not base:
            return
        rect, held = context.camera.rect(base), stand or self._pick
        if held and not (stand and base == stand.base):
            style = context.styles.get(
                self._entry(stand)["side"] if stand else context.side, context.styles[context.side]
            )
            for mini in held.miniatures:
                draw_miniature(surface, rect, replace(mini, base=base), style, 180)
        draw_ring(surface, context.camera, rect, GOLD if Board(context.map).fits(base) else DANGER, dashed=True)
