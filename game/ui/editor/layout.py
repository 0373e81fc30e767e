"""The map as a whole: its size, its light, a generated start, and a picture to lie under the grid."""

import re
import secrets
from functools import partial
from pathlib import Path

import pygame

from game.board.base import METRES_PER_SQUARE, Base
from game.board.generator import KINDS, generate
from game.disk.errors import FileError
from game.render.overlays import GOLD, draw_cross
from game.render.shapes import Point
from game.scenario.maps import FARTHEST_PICTURE, GROUND, LARGEST_MAP, LIGHT
from game.ui.canvas import Column
from game.ui.controls import buttons, choice, heading, remark, stepper
from game.ui.dialogs import show_faults
from game.ui.editor.asking import TextDialog
from game.ui.editor.context import EditorContext
from game.ui.editor.drafts.clips import resized
from game.ui.editor.drafts.contents import Contents, tidied, with_keys, with_map
from game.ui.editor.drafts.ground import map_of
from game.ui.editor.drafts.pictures import keep_picture
from game.ui.editor.panel import Panel
from game.ui.editor.removing import resize
from game.ui.file_dialog import FileDialog
from game.ui.widgets import Button, text_tip

_NEAREST_CLICKS = 4  # pixels


class LayoutPanel(Panel):
    name = "Map"

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._kind, self._seed = "", 1
        self._span = 5  # squares of the picture between the two clicks
        self._is_lining_up = False
        self._first: Point | None = None

    @property
    def hint(self) -> str:
        if not self._is_lining_up:
            return "Drag with the right button to pan; the wheel zooms. To crop, use the Select tab."
        if self._first:
            metres = METRES_PER_SQUARE * self._span
            return f"Now click the corner or point that is {self._span} squares ({metres} m) along from it."
        return "Click a corner of the picture's own grid. If it has none, click one end of something of known length."

    @property
    def is_picture_guessed(self) -> bool:
        """Whether an import had to guess the picture's size, and nobody has confirmed or corrected it since."""
        return bool(self.context.contents["map"].get("picture", {}).get("guessed"))

    def draw(self, column: Column) -> None:
        context, size = self.context, self.context.map
        sign = "\N{MULTIPLICATION SIGN}"
        if self.is_picture_guessed:
            heading(column, "The picture's size is a guess")
            remark(column, "Click two points on it that are a known number of squares apart, along a row or a column.")
            self._draw_lining_up(column)
            buttons(column, Button("Keep the guess", self._keep_guess))
            column.skip()
        buttons(column, Button("Resize", self._ask_for_size, note=f"{size.width} {sign} {size.height}"))
        for key, value in (GROUND, size.ground), (LIGHT, size.light):
            heading(column, key.label)
            choice(column, key.choices, value, partial(self._set, key.name))
        heading(column, "Generate")
        about = text_tip("Replaces the map; Undo brings it back. Click again for another.")
        buttons(column, *(Button(kind.capitalize(), partial(self._another, kind), tip=about) for kind in KINDS))
        if self._kind:
            buttons(column, Button("Seed", self._ask_for_seed, note=str(self._seed)))
        heading(column, "Background picture")
        has_picture = "picture" in context.contents["map"]
        remove = partial(context.change, with_map(context.contents, picture=None))
        buttons(column, Button("Choose a picture", self._browse), *[Button("Remove", remove)] * has_picture)
        if has_picture and not self.is_picture_guessed:
            self._draw_lining_up(column)

    def _draw_lining_up(self, column: Column) -> None:
        buttons(column, Button("Line up by two clicks", self.line_up, is_on=self._is_lining_up))
        stepper(column, "Squares between", self._span, range(1, 101), partial(setattr, self, "_span"))

    def _set(self, key: str, value: str) -> None:
        self.context.change(with_map(self.context.contents, **{key: value}))

    def _keep_guess(self) -> None:
        self.cancel()
        contents = self.context.contents
        self.context.change(with_map(contents, picture=with_keys(contents["map"]["picture"], guessed=None)))

    def _ask_for_size(self) -> None:
        size = self.context.map
        note = "Width x height, in squares of 2 m. Add two more numbers for squares to put in on the left and on top."
        self.host.ask(TextDialog(self.host, "Resize the map", note, f"{size.width} x {size.height}", self._resize))

    def _resize(self, text: str) -> None:
        numbers = [int(number) for number in re.findall(r"-?\d{1,6}", text)]
        if len(numbers) not in (2, 4) or not all(1 <= side <= LARGEST_MAP for side in numbers[:2]):
            raise ValueError(f"Type a size such as 30 x 20. The most is {LARGEST_MAP} x {LARGEST_MAP}.")
        width, height, left, top = [*numbers, 0, 0][:4]
        if not (-self.context.map.width < left < width and -self.context.map.height < top < height):
            raise ValueError("That would leave none of the map.")
        resize(self.context, "Resizing the map", Base(-left, -top, width, height))

    def _another(self, kind: str) -> None:
        self._kind = kind
        self._generate(str(1 + secrets.randbelow(9999)))

    def _ask_for_seed(self) -> None:
        note = f"The same seed and size always give the same {self._kind}."
        self.host.ask(TextDialog(self.host, "Seed", note, str(self._seed), self._generate))

    def _generate(self, seed: str) -> None:
        if not re.fullmatch(r"[0-9]{1,9}", seed):
            raise ValueError("A seed is a whole number of up to nine digits.")
        self._seed, size = int(seed), self.context.map
        if self.context.contents["map"].keys() & {"picture", "notes"}:
            self.host.tell("The old map has been replaced, with any picture and notes on it. Ctrl+Z undoes this.")
        self.context.change(
            {**self.context.contents, "map": tidied(generate(self._kind, size.width, size.height, self._seed))}
        )

    def _browse(self) -> None:
        note = "A PNG, JPEG or WebP. It is copied to lie beside the scenario."
        self.host.ask(FileDialog(self.host, "A background picture", note, "Use", Path.cwd(), self._use_picture))

    def _use_picture(self, path: Path) -> None:
        context, path = self.context, path.resolve()
        try:
            name = keep_picture(path.parent, path.name, context.draft.place.parent)
        except FileError as error:
            show_faults(self.host, "This picture cannot be used", error)
        else:
            context.change(
                with_map(context.contents, picture={"file": name, "x": 0, "y": 0, "squares": context.map.width})
            )

    def line_up(self) -> None:
        self._is_lining_up, self._first = True, None

    def cancel(self) -> bool:
        was_lining_up, self._is_lining_up, self._first = self._is_lining_up, False, None
        return was_lining_up

    def release(self, start: Point, end: Point) -> None:
        context, first = self.context, self._first
        picture = context.contents["map"].get("picture")
        if not (self._is_lining_up and picture):
            return
        if not first:
            self._first = end
            return
        apart = max(abs(end[0] - first[0]), abs(end[1] - first[1]))
        by = self._span / max(apart, 1e-9)
        squares = picture.get("squares", context.map.width) * by
        if apart * context.camera.scale < _NEAREST_CLICKS or not 0.1 <= squares <= FARTHEST_PICTURE / 4:
            self.host.tell(f"Those corners cannot be {self._span} squares apart.")
            return
        # The picture's top left corner moves by less than a square, to bring the first click onto the grid.
        x, y = (
            round(round(old + (click - old) * by) - (click - old) * by, 4)
            for old, click in zip((picture.get("x", 0), picture.get("y", 0)), first, strict=True)
        )
        self.cancel()
        contents = with_map(
            context.contents, picture=with_keys(picture, x=x, y=y, squares=round(squares, 4), guessed=None)
        )
        context.change(self._fitted_to_picture(contents) if self._is_bare() else contents)

    def _is_bare(self) -> bool:
        """Whether nothing has been put on the map yet, so that resizing it can lose nothing."""
        contents, map = self.context.contents, self.context.map
        drawn = map.walls, map.doors, map.windows, map.lamps, map.notes, map.heights, "".join(map.rows).strip(".")
        return not (any(drawn) or contents.get("figures") or contents.get("sides"))

    def _fitted_to_picture(self, contents: Contents) -> Contents:
        """The map becomes the squares that are at least half covered by the picture."""
        if not (picture := map_of(contents, self.context.draft.place.parent).picture):
            return contents
        left, top = round(picture.x), round(picture.y)
        width, height = round(picture.x + picture.squares) - left, round(picture.y + picture.squares_tall) - top
        overlaps = -width < left < self.context.map.width and -height < top < self.context.map.height
        is_possible = overlaps and min(width, height) >= 1 and max(width, height) <= LARGEST_MAP
        return resized(contents, Base(left, top, width, height)) if is_possible else contents

    def draw_over(self, surface: pygame.Surface, start: Point | None, point: Point | None) -> None:
        camera = self.context.camera
        if self._is_lining_up and point:
            (x, y), view = camera.to_screen(*point), camera.viewport
            pygame.draw.line(surface, GOLD, (view.left, y), (view.right, y))
            pygame.draw.line(surface, GOLD, (x, view.top), (x, view.bottom))
        if self._first:
            draw_cross(surface, camera, camera.to_screen(*self._first))
