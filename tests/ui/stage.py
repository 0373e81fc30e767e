"""Sets the window up on each of its screens, with files to open, for the monkey to work."""

import json
import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from unittest.mock import patch

import pygame
import tomlkit

from game.bot.players import QuickPlayer, RandomPlayer
from game.disk.bundled import MAPS
from game.disk.folders import data_folder
from game.engine.battle import Battle
from game.engine.gm import DICE, REAL_DICE
from game.engine.rulings import Ruling
from game.engine.seating import Seating
from game.files.saves import SUFFIX, open_file, save_battle
from game.files.settings import load_settings
from game.render import shapes
from game.render.painted_map import PaintedMap
from game.rules import RULESETS
from game.scenario.lessons import lesson_files
from game.scenario.reader import load_scenario, shipped_scenarios
from game.table.table import Table
from game.ui.battle import BattleScreen
from game.ui.canvas import Canvas
from game.ui.editor import Editor
from game.ui.skirmish import SkirmishScreen
from game.ui.tutorial import start_lesson
from game.ui.window import Window
from tests.designer.bestiary import GHOST, REEVE, WYRM
from tests.generated import random_scenario
from tests.importers import sources

SIZES = [(1024, 640)] * 6 + [(1280, 720), (1025, 777), (1400, 641), (1920, 1080)]


@dataclass
class Findings:
    events: Counter = field(default_factory=Counter)  # by screen
    faults: dict[str, str] = field(default_factory=dict)  # the traceback, by the error's kind and place
    trail: list[str] = field(default_factory=list)


@cache
def _scenarios(rules: str) -> list[Path]:
    return [path for path in shipped_scenarios().values() if _read(path).rules.name == rules] or list(
        shipped_scenarios().values()
    )


_read = cache(load_scenario)


def opened(path: Path):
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
                stack.enter_context(patch.object(PaintedMap, "draw", lambda mat, *_: mat.budget.renew(0)))
            super()._draw()


class Stage:
    def __init__(self, seed: int, desk: Path) -> None:
        self.found, self._random, self._desk = Findings(), random.Random(seed), desk
        self._scene = SCENES[seed % len(SCENES)]
        self._rules = list(RULESETS)[seed // len(SCENES) % len(RULESETS)]
        self._path = self._random.choice(_scenarios(self._rules))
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

    @property
    def _place(self) -> str:
        top = self.window.top
        name = f"{type(top).__module__.removeprefix('game.ui.').partition('.')[0]}.{type(top).__name__}"
        if isinstance(top, BattleScreen):
            return f"{name}: {type(top.coach).__name__ if top.coach else top.playback.welcome.ruleset}"
        if isinstance(top, Editor):
            return f"{name}: {top._tab.name}"
        return name

    def _note(self, what: str) -> None:
        self.found.trail.append(f"{self._place}: {what}")

    def _send(self, kind: int, **details) -> None:
        self.window.handle(pygame.Event(kind, details))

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

    # Scenes, in which a run begins, and to which it is brought back.

    def menu(self) -> None:
        save_battle(self._battle(10), data_folder() / "saves" / f"fight{SUFFIX}")

    def battle(self) -> None:
        self.window.play(Table(self._battle(self._random.choice((0, 20)))))

    def melee(self) -> None:
        battle = self._battle(self._random.randrange(15, 60), QuickPlayer)
        computers = {list(battle.state.terms.sides)[-1]: "quick"} if self._random.random() < 0.5 else {}
        self.window.play(Table(battle, Seating(computers)))

    def real_dice(self) -> None:
        battle = self._battle(self._random.randrange(15, 40), QuickPlayer)
        if battle.question:
            battle.rule(Ruling(DICE.name, choice=REAL_DICE))
        self.window.play(Table(battle))

    def gm(self) -> None:
        self.window.play(Table(self._battle(20)))
        self._keys("return", "f8", "return", "escape")
        self._way_in = "f8"

    def hosting(self) -> None:
        self.window.open_lobby(Table(self._battle(self._random.choice((0, 20)))))
        self._keys("return", "return")
        if self.window.screen.client.blank_for:
            self._keys("return")
        self._way_in = self._random.choice(("f9", "f9", "ctrl t"))

    def result(self) -> None:
        self.window.play(Table(self._finished.taken_over_at(len(self._finished.history))))
        self.window.update(9)

    def replay(self) -> None:
        self.window.replay(Table(self._battle(60)))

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


SCENES = [
    *(Stage.menu, Stage.battle, Stage.editor, Stage.designer, Stage.melee, Stage.gm, Stage.new_map),
    *(Stage.real_dice, Stage.result, Stage.importing, Stage.replay, Stage.skirmish, Stage.tutorial),
    *(Stage.exporting, Stage.melee, Stage.editor, Stage.hosting),
]
