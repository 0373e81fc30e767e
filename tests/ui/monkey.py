"""Random clicks, drags, wheel turns, keys, typing, dropped files and resizes. A seed settles a whole run.

It works the window from beneath the loop that catches errors, and reads the error log for any caught further in.
"""

import json
import random
import traceback
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from unittest.mock import patch

import pygame
import tomlkit

from game.bot.players import QuickPlayer, RandomPlayer
from game.engine.battle import Battle
from game.engine.gm import DICE, REAL_DICE
from game.engine.rulings import Ruling
from game.files.bundled import MAPS
from game.files.drafts.contents import parsed
from game.files.drafts.recovery import left_behind
from game.files.folders import home
from game.files.lessons import lesson_files
from game.files.mishaps import log_file, unoffered
from game.files.saves import SUFFIX, open_file, save_battle
from game.files.scenarios import load_scenario, shipped
from game.files.settings import load_settings
from game.render import shapes
from game.render.mat import Mat
from game.rules import RULESETS
from game.ui.battle import BattleScreen
from game.ui.book import Book
from game.ui.canvas import Canvas
from game.ui.designer import Designer
from game.ui.designer.chooser import Chooser
from game.ui.dialogs import Dialog
from game.ui.editor import Editor
from game.ui.forms import Form
from game.ui.menu import Menu
from game.ui.skirmish import SkirmishScreen
from game.ui.tutorial import start_lesson
from game.ui.window import Window
from tests.designer.bestiary import GHOST, REEVE, WYRM
from tests.generated import random_scenario
from tests.importers import sources
from tests.ui.cage import cage

SIZES = [(1024, 640)] * 6 + [(1280, 720), (1025, 777), (1400, 641), (1920, 1080)]
_KEYS = [
    *["return", "space", "tab", "up", "down", "left", "right"] * 6,
    *["escape", "backspace", "delete", "home", "end", "page up", "page down", *"123"] * 2,
    *"abcdefghijklmnopqrstuvwxyz0123456789[],.=-/",
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl {key}" for key in (*"zzzyyacxvvsebnolq", "left", "up", "backspace")),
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
_SHALLOW = ("Dialog", "Book", "OptionsDialog", "OrdersDialog", "FileDialog", "ExportDialog", "_Painting")


@dataclass
class Findings:
    events: Counter = field(default_factory=Counter)  # by screen
    faults: dict[str, str] = field(default_factory=dict)  # the traceback, by the error's kind and place
    trail: list[str] = field(default_factory=list)


def run(seed: int, events: int) -> Findings:
    """Seeds take the scenes in turn, and then the rulesets. A fault ends the run."""
    with cage(seed) as desk, patch("game.ui.entries.open_file", _opened):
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
    for save in home().rglob(f"*{SUFFIX}"):
        assert not open_file(save).is_rewound
    while found := left_behind():
        assert parsed(found[0].text) == found[0].contents, "a save would lose an edit"
        found[1].discard()
    assert not list(home().glob("drafts/*")), "a spare copy cannot be recovered"


@cache
def _scenarios(rules: str) -> list[Path]:
    return [path for path in shipped().values() if _read(path).rules.name == rules] or list(shipped().values())


_read = cache(load_scenario)


def _opened(path: Path):
    return _read(path) if path.parent == MAPS else open_file(path)


class _Thrifty(Window):
    """Drawing is most of the cost. Most frames are laid out, but without plates, the mat, or what a dialog covers."""

    is_inked = True

    def _draw(self) -> None:
        with ExitStack() as stack:
            if not self.is_inked:
                left_out = [(layer, "draw") for layer in [self.screen, *self.dialogs][:-1]]
                for owner, name in *left_out, (shapes, "plate"), *((Canvas, name) for name in ("plate", "fill", "dim")):
                    stack.enter_context(patch.object(owner, name, lambda *_, **__: None))
                stack.enter_context(patch.object(Mat, "draw", lambda mat, *_: mat.budget.renew(0)))
            super()._draw()


class Monkey:
    def __init__(self, seed: int, desk: Path) -> None:
        self.found, self._random, self._desk = Findings(), random.Random(seed), desk
        self._scene = SCENES[seed % len(SCENES)]
        self._rules = list(RULESETS)[seed // len(SCENES) % len(RULESETS)]
        self._path = self._random.choice(_scenarios(self._rules))
        self._tried = Counter()
        self._pointer, self._stay = (0, 0), 0
        self._favourite = self._random.choice("1233445556789")  # a tab of the editor or the designer, to dwell on
        self._way_in = ""  # the key that opens the dialog that the scene is about

    def begin(self) -> None:
        """On a shipped scenario, or as often on a random one."""
        self._scenario, self._text = _read(self._path), self._path.read_text(encoding="utf-8")
        if self._random.random() < 0.5:
            self._scenario = random_scenario(self._random.randrange(10_000), self._rules)
            self._text = tomlkit.dumps(self._scenario.document)
        self._lay_out_files()
        pygame.display.init()
        pygame.scrap.put_text(json.dumps(self._random.choice([REEVE, [REEVE, WYRM, GHOST], "Ada"])))
        self._open_window()

    def _open_window(self) -> None:
        pygame.key.set_mods(0)
        self.window = _Thrifty(pygame.display.set_mode(SIZES[0]), None, load_settings())
        self.window.settings.sound = self.window.is_inked = False
        pygame.event.clear()
        self._scene(self)
        self._keys(*filter(None, [self._way_in]))
        self._home, self._subject = type(self.window.screen), type(self.window.top)
        self.window.greet()
        self.window.update(0)

    def _lay_out_files(self) -> None:
        files = {
            "fight.toml": self._text,
            "torn.toml": "title = [",
            "cave.json": sources.WATABOU,
            "keep.json": sources.DONJON,
            "hall.dd2vtt": sources.uvtt([[(1, 1), (1, 6), (7, 6)]], [[(3, 6), (4, 6)]]),
            "yard.tmj": sources.tiled([{"name": name, "data": [1, 0, 0, 0, 0, 1]} for name in ("Floor", "Walls")]),
            "tiles.png": sources.picture((64, 48)),
            "beasts.json": [REEVE, WYRM],
        }
        self._files = [sources.source(self._desk, content, name) for name, content in files.items()]

    def _battle(self, answers: int, player=RandomPlayer) -> Battle:
        battle = Battle(self._scenario, self._random.randrange(1000))
        computer = player(battle.rules, self._random.randrange(1000))
        for _ in range(answers):
            if question := battle.question:
                battle.answer(computer.decide(battle.view(question.side), question))
        return battle

    @cached_property
    def _finished(self) -> Battle:
        self._scenario = min(map(_read, _scenarios(self._rules)), key=lambda one: len(one.start.figures))
        return self._battle(5000, QuickPlayer)

    # Scenes, in which a run begins, and to which it is brought back.

    def menu(self) -> None:
        save_battle(self._battle(10), home() / "saves" / f"fight{SUFFIX}")

    def battle(self) -> None:
        self.window.play(self._battle(self._random.choice((0, 20))))

    def melee(self) -> None:
        battle = self._battle(self._random.randrange(15, 60), QuickPlayer)
        if self._random.random() < 0.5:
            battle.seats[list(battle.state.terms.sides)[-1]] = "quick"
        self.window.play(battle)

    def real_dice(self) -> None:
        battle = self._battle(self._random.randrange(15, 40), QuickPlayer)
        if battle.question:
            battle.rule(Ruling(DICE.name, choice=REAL_DICE))
        self.window.play(battle)

    def gm(self) -> None:
        self.window.play(self._battle(20))
        self._keys("return")
        self._way_in = "f8"

    def result(self) -> None:
        self.window.play(self._finished.taken_over_at(len(self._finished.history)))
        self.window.update(9)

    def replay(self) -> None:
        self.window.replay(self._battle(60))

    def skirmish(self) -> None:
        self.window.show(SkirmishScreen(self.window, self._rules))

    def designer(self) -> None:
        self.skirmish()
        self._way_in = "d"

    def tutorial(self) -> None:
        start_lesson(self.window, self._random.choice(lesson_files()))

    def new_map(self) -> None:
        self.window.edit()

    def editor(self) -> None:
        self.window.edit(self._files[0])

    def importing(self) -> None:
        self.window.edit(self._random.choice(self._files[2:]))

    def exporting(self) -> None:
        self.window.edit(self._files[0])
        self._way_in = "ctrl e"

    def act(self) -> None:
        window, top, chance = self.window, self.window.top, self._random
        self.found.events[self._place] += 1
        is_typing = isinstance(top, Form) or (window.dialogs and not isinstance(top, Dialog | Chooser))
        moves = {self._work_control: 40, self._click_map: 0 if window.dialogs else 22, self._click_anywhere: 4}
        moves |= {self._drag: 4 if window.dialogs else 10, self._point: 6, self._turn_wheel: 4, self._key: 24}
        moves |= {self._type: 24 if is_typing else 1, self._resize: 0.4, self._interrupt: 0.4, self._upset: 0.3}
        moves |= {self._play_on: 30 * isinstance(top, BattleScreen)}
        moves |= {self._dwell: 20 * isinstance(top, Editor | Designer)}
        if window.dialogs and type(top) is not self._subject:
            is_aside = type(top).__name__ in _SHALLOW and not isinstance(window.screen, Menu)
            moves[self._escape] = self._stay * (0.5 if not is_aside else 200 if isinstance(top, Book) else 20)
        window.is_inked = chance.random() < 0.08
        chance.choices(list(moves), list(moves.values()))[0]()
        window.update(chance.choice((0.016, 0.1, 0.4, 3, 3)))
        self._pump()
        self._stay = self._stay + 1 if window.top is top else 0
        is_astray = type(window.screen) is not self._home
        if not window.is_open or (is_astray and chance.random() < (0.2 if isinstance(window.top, Menu) else 0.03)):
            self._note("start again")
            self._open_window()
        elif not (is_astray or window.dialogs) and self._way_in and chance.random() < 0.25:
            self._keys(self._way_in)
            window.update(0)

    @property
    def _place(self) -> str:
        top = self.window.top
        name = f"{type(top).__module__.removeprefix('game.ui.').partition('.')[0]}.{type(top).__name__}"
        if isinstance(top, BattleScreen):
            return f"{name}: {type(top.coach).__name__ if top.coach else top.battle.rules.name}"
        if isinstance(top, Editor):
            return f"{name}: {top._panel.name}"
        return name

    def _note(self, what: str) -> None:
        self.found.trail.append(f"{self._place}: {what}")

    def _send(self, kind: int, **details) -> None:
        self.window.handle(pygame.Event(kind, details))

    def _pump(self) -> None:
        """pygame_gui's lists answer through the queue."""
        for event in pygame.event.get():
            if event.type >= pygame.USEREVENT:
                self.window.handle(event)

    def _within(self, rect: pygame.Rect) -> tuple[int, int]:
        return self._random.randint(rect.left, max(rect.left, rect.right - 1)), self._random.randint(
            rect.top, max(rect.top, rect.bottom - 1)
        )

    def _on_map(self) -> tuple[int, int]:
        """Mostly at a figure or near one."""
        screen, chance = self.window.screen, self._random
        if isinstance(screen, Editor):
            camera, places = screen.bench.camera, [stand.base.corner for stand in screen.bench.stands]
        elif isinstance(screen, BattleScreen):
            camera, places = screen.field.camera, [place.topleft for place in screen.playback.scene.places.values()]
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
        pygame.key.set_mods(self._random.choice((0, 0, 0, 0, pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT)))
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
        elif top._panel is top._panels[int(self._favourite) - 1] and (keys := top._panel.keys()):
            self._keys(self._random.choice(keys).key.lower().replace("ctrl+", "ctrl ").replace("esc", "escape") or "a")
        else:
            self._keys(self._favourite)

    def _escape(self) -> None:
        self._keys("escape")

    def _keys(self, *names: str) -> None:
        for name in names:
            self._note(f"key {name}")
            mod = pygame.KMOD_LCTRL * name.startswith("ctrl ") | pygame.KMOD_LSHIFT * name.startswith("shift ")
            bare = name.partition(" ")[2] if mod else name
            letter = {"shift /": "?", "space": " "}.get(name, name if len(name) == 1 else "")
            pygame.key.set_mods(mod)
            self._send(pygame.KEYDOWN, key=pygame.key.key_code(bare), mod=mod, unicode=letter)
            if letter:
                self._send(pygame.TEXTINPUT, text=letter)
            self._send(pygame.KEYUP, key=pygame.key.key_code(bare), mod=mod, unicode=letter)
            pygame.key.set_mods(0)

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
        screen = self.window.screen
        self.window.survive(RuntimeError("staged"))
        log_file().unlink()
        if isinstance(screen, BattleScreen) and not screen.coach:
            assert open_file(unoffered()).history == screen.battle.history

    def _interrupt(self) -> None:
        kind = self._random.choice((pygame.QUIT, pygame.WINDOWLEAVE, pygame.DROPFILE, pygame.DROPFILE))
        path = self._random.choice([*self._files, self._desk, *sorted(home().glob("saves/fight*"))])
        self._note(f"{pygame.event.event_name(kind)} {path.name}")
        self._send(kind, file=str(path))


SCENES = [
    *(Monkey.menu, Monkey.battle, Monkey.editor, Monkey.designer, Monkey.melee, Monkey.gm, Monkey.new_map),
    *(Monkey.real_dice, Monkey.result, Monkey.importing, Monkey.replay, Monkey.skirmish, Monkey.tutorial),
    *(Monkey.exporting, Monkey.melee, Monkey.editor),
]
