"""Random clicks, drags, wheel turns, keys, typing, dropped files and resizes. A seed settles a whole run.

It works the window from beneath the loop that catches errors, and reads the error log for any caught further in.
"""

import traceback
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pygame

from game.disk.folders import data_folder
from game.files.crash_recovery import log_file, rescued_save_to_offer
from game.files.saves import SUFFIX, open_file
from game.ui.battle import BattleScreen
from game.ui.book import RuleBook
from game.ui.designer import Designer
from game.ui.designer.chooser import Chooser
from game.ui.dialogs import Dialog
from game.ui.editor import Editor
from game.ui.editor.drafts.contents import parse_contents
from game.ui.editor.drafts.recovery import latest_unsaved_draft
from game.ui.form_dialog import FormDialog
from game.ui.input_dialogs import InputDialog
from game.ui.menu import Menu
from tests.ui.cage import cage
from tests.ui.stage import SIZES, Findings, Stage, opened

_KEYS = [
    *["return", "space", "tab", "up", "down", "left", "right"] * 6,
    *["escape", "backspace", "delete", "home", "end", "page up", "page down", *"123"] * 2,
    *"abcdefghijklmnopqrstuvwxyz0123456789[],.=-/",
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl {key}" for key in (*"zzzyyacxvvsebnolqtpdrw", "left", "up", "backspace")),
    *("shift tab", "shift /", "shift left", "shift home"),
]
_TEXTS = [
    *(
        "1",
        "3",
        "12",
        "40",
        "0",
        "-1",
        "999999",
        "2.5",
        "1d8+1",
        "65%",
        "²",
        "nan",
        " ",
        "12 x 9",
        "Ada",
        "Red",
        "sword",
    ),
    *("<b>", "[red]", "=1+1", "&lt;", "{0}", "%s", '"""', "\\", "Zoë", "矛", "🗡", "\u202e", "\u0301", "W" * 300),
    *("..", "../../out", "~/", "a/b", "map.png", "map.dd2vtt", "fight.toml", f"fight{SUFFIX}", "cave.json"),
]
_WAYS_OUT = ("Menu", "Quit", "Leave", "Save and leave", "Cancel", "Discard", "New", "Keys", "Settings", "Done")
_WAYS_IN = ("Make your own", "Edit a copy", "Start from", "Design one", "Deploy", "Rule", "Import", "Save as")
_APPEAL = dict.fromkeys(_WAYS_OUT, 0.15) | dict.fromkeys(_WAYS_IN, 6)
_SHALLOW = ("Dialog", "RuleBook", "OptionsDialog", "OrdersDialog", "FileDialog", "ExportDialog", "_ProgressDialog")


def run(seed: int, events: int) -> Findings:
    """Seeds take the scenes in turn, and then the rulesets. A fault ends the run."""
    with cage(seed) as desk, patch("game.ui.entries.open_file", opened):
        monkey = Monkey(seed, desk)
        try:
            monkey.begin()
            for _ in range(events):
                monkey.act()
            _check_what_is_left()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = next((one for one in reversed(frames) if "game" in Path(one.filename).parts), frames[-1])
            monkey.found.faults[f"{type(error).__name__} in {Path(last.filename).name}, {last.name}"] = (
                traceback.format_exc()
            )
    return monkey.found


def _check_the_log() -> None:
    assert not log_file().exists(), log_file().read_text(encoding="utf-8")


def _check_what_is_left() -> None:
    _check_the_log()
    for save in data_folder().rglob(f"*{SUFFIX}"):
        assert not open_file(save).is_rewound
    while found := latest_unsaved_draft():
        assert parse_contents(found[0].text) == found[0].contents, "a save would lose an edit"
        found[1].discard()
    assert not list(data_folder().glob("drafts/*")), "a spare copy cannot be recovered"


class Monkey(Stage):
    def __init__(self, seed: int, desk: Path) -> None:
        super().__init__(seed, desk)
        self._tried = Counter()
        self._pointer, self._stay = (0, 0), 0
        self._favourite = self._random.choice("1233445556789")  # a tab of the editor or the designer, to dwell on

    def act(self) -> None:
        window, top, chance = self.window, self.window.top, self._random
        self.found.events[self._place] += 1
        is_typing = isinstance(top, InputDialog | FormDialog) or (
            window.dialogs and not isinstance(top, Dialog | Chooser)
        )
        moves = {self._work_control: 40, self._click_map: 0 if window.dialogs else 22, self._click_anywhere: 4}
        moves |= {self._drag: 4 if window.dialogs else 10, self._point: 6, self._turn_wheel: 4, self._key: 24}
        moves |= {self._type: 24 if is_typing else 1, self._resize: 0.4, self._interrupt: 0.4, self._upset: 0.3}
        moves |= {self._play_on: 30 * isinstance(top, BattleScreen)}
        moves |= {self._dwell: 20 * isinstance(top, Editor | Designer)}
        if window.dialogs and type(top) is not self._subject:
            is_aside = type(top).__name__ in _SHALLOW and not isinstance(window.screen, Menu)
            moves[self._escape] = self._stay * (0.5 if not is_aside else 200 if isinstance(top, RuleBook) else 20)
        window.is_inked = chance.random() < 0.08
        chance.choices(list(moves), list(moves.values()))[0]()
        window.update(chance.choice((0.016, 0.1, 0.4, 3, 3)))
        self._stay = self._stay + 1 if window.top is top else 0
        is_astray = type(window.screen) is not self._home
        if not window.is_open or (is_astray and chance.random() < (0.2 if isinstance(window.top, Menu) else 0.03)):
            self._note("start again")
            self._open_window()
        elif not (is_astray or window.dialogs) and self._way_in and chance.random() < 0.25:
            self._keys(self._way_in)
            window.update(0)

    def _within(self, rect: pygame.Rect) -> tuple[int, int]:
        return self._random.randint(rect.left, max(rect.left, rect.right - 1)), self._random.randint(
            rect.top, max(rect.top, rect.bottom - 1)
        )

    def _on_map(self) -> tuple[int, int]:
        """Mostly at a figure or near one."""
        screen, chance = self.window.screen, self._random
        if isinstance(screen, Editor):
            camera, places = screen.context.camera, [one.base.corner for one in screen.context.placed]
        elif isinstance(screen, BattleScreen):
            camera, places = screen.map_view.camera, [place.topleft for place in screen.playback.scene.places.values()]
        else:
            return self._within(self.window.canvas.rect)
        if not places or chance.random() < 0.2:
            return camera.to_screen(chance.uniform(-1, camera.columns + 1), chance.uniform(-1, camera.rows + 1))
        spread = chance.choice((0.4, 0.4, 1.5, 4))
        return camera.to_screen(*(part + 0.5 + chance.uniform(-spread, spread) for part in chance.choice(places)))

    def _spot(self, *uses: str):
        """Those tried least are likeliest."""
        spots = [spot for spot in self.window.canvas.spots if any(getattr(spot, use) for use in uses)]
        place = self._place
        weights = [_APPEAL.get(one.label, 1) / (1 + self._tried[place, one.label]) for one in spots]
        return self._random.choices(spots, weights)[0] if spots else None

    def _aim(self, *uses: str) -> tuple[int, int]:
        spot = self._spot(*uses) if self.window.dialogs or self._random.random() < 0.5 else None
        return self._within(spot.rect) if spot else self._on_map()

    def _move(self, pixel: tuple[int, int], held: int = 0) -> None:
        rel, self._pointer = (pixel[0] - self._pointer[0], pixel[1] - self._pointer[1]), pixel
        self._send(pygame.MOUSEMOTION, pos=pixel, rel=rel, buttons=tuple(held == button for button in (1, 2, 3)))

    def _click(self, pixel: tuple[int, int], button: int = 1, what: str = "") -> None:
        self._note(f"button {button} at {pixel} {what}")
        self._pointer = pixel
        self._send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self._send(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def _work_control(self) -> None:
        if spot := self._spot("click", "drag"):
            self._tried[self._place, spot.label] += 1
            self._click(self._within(spot.rect), what=spot.label)

    def _click_map(self) -> None:
        pygame.key.set_mods(
            self._random.choice((0, 0, 0, 0, 0, pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LALT))
        )
        self._click(self._on_map(), self._random.choice((1, 1, 1, 3)))

    def _click_anywhere(self) -> None:
        rect = self.window.canvas.rect
        self._click(
            self._within(rect.scale_by(0.5) if self.window.dialogs else rect), self._random.choice((1, 1, 2, 3))
        )

    def _drag(self) -> None:
        """Sometimes off the window's edge, or with a key pressed on the way, or without letting go."""
        chance = self._random
        start, button = self._aim("drag"), chance.choice((1, 1, 1, 1, 2, 3))
        end = self._on_map() if chance.random() < 0.85 else self._within(self.window.canvas.rect.inflate(400, 400))
        self._note(f"drag button {button} from {start} to {end}")
        self._send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self._move(end, button)
        if chance.random() < 0.1:
            self._key()
        if chance.random() < 0.9:
            self._send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def _point(self) -> None:
        pixel = self._aim("tip", "hover")
        self._note(f"point at {pixel}")
        pygame.key.set_mods(self._random.choice((0, pygame.KMOD_LSHIFT)))
        self._move(pixel)

    def _turn_wheel(self) -> None:
        pixel, notches = self._aim("wheel"), self._random.choice((-30, -3, -1, -1, 1, 3, 30))
        self._note(f"wheel {notches} at {pixel}")
        self._move(pixel)
        self._send(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0, precise_y=notches, flipped=False)

    def _key(self) -> None:
        self._keys(self._random.choice(_KEYS))

    def _play_on(self) -> None:
        self._keys(self._random.choice(("space", "space", "return", "return", *"11234")))

    def _dwell(self) -> None:
        top = self.window.top
        if isinstance(top, Designer):
            self._keys(str(int(self._favourite) % len(top._pages) + 1))
        elif top._tab is top._tabs[int(self._favourite) - 1] and (keys := top._tab.shortcut_buttons()):
            self._keys(self._random.choice(keys).key.lower().replace("ctrl+", "ctrl ").replace("esc", "escape") or "a")
        else:
            self._keys(self._favourite)

    def _escape(self) -> None:
        self._keys("escape")

    def _type(self) -> None:
        chance = self._random
        is_roll = type(self.window.top).__name__ == "RollDialog" and chance.random() < 0.8
        text = str(chance.randint(1, chance.choice((4, 12, 100)))) if is_roll else chance.choice(_TEXTS)
        if is_roll or chance.random() < 0.3:
            self._keys("ctrl a")
        self._note(f"type {text[:20]!r}")
        self._send(pygame.TEXTINPUT, text=text)
        if is_roll or chance.random() < 0.3:
            self._keys("return")

    def _resize(self) -> None:
        size = self._random.choice(SIZES)
        self._note(f"resize to {size}")
        self.window.resize(pygame.display.set_mode(size))

    def _upset(self) -> None:
        """A staged error, so that the way back from one is tried in every state."""
        self._note("error")
        _check_the_log()
        screen, was_hosted = self.window.screen, self.window.connection is not None
        self.window.survive(RuntimeError("staged"))
        log_file().unlink()
        if was_hosted:
            assert not self.window.connection
        elif isinstance(screen, BattleScreen) and not screen.coach:
            assert open_file(rescued_save_to_offer()).history == self.window.table.battle.history

    def _interrupt(self) -> None:
        kind = self._random.choice((pygame.QUIT, pygame.WINDOWLEAVE, pygame.DROPFILE, pygame.DROPFILE))
        path = self._random.choice([*self._files, self._desk, *sorted(data_folder().glob("saves/fight*"))])
        self._note(f"{pygame.event.event_name(kind)} {path.name}")
        self._send(kind, file=str(path))
