"""Plays a battle in the terminal, until it ends, the player quits or the input runs out."""

import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.board.base import Square
from game.bot.players import Player, StrongPlayer, computer
from game.cli.text import forms
from game.cli.text.chart import Chart, sheet
from game.cli.text.menu import Menu
from game.cli.text.terminal import MistypedError, clear, is_watched, squares_in, tell, typed, whole_number
from game.cli.text.track import track_lines
from game.disk.errors import FileError
from game.disk.folders import saves_folder
from game.disk.names import numbered, unused_path
from game.engine.battle import Battle
from game.engine.dice import Roll
from game.engine.questions import Question, RefusedError
from game.engine.standing_orders import ASK
from game.engine.state import SOMEONE, State
from game.files.autosave import Autosaver
from game.files.saves import SOURCES, SUFFIX, FileVersion, save_battle
from game.render.explored import Explored

HELP = """\
N               Give answer N
.               Give the default answer, which Space gives in the window
N x,y ...       The same, with its square. A move takes waypoints first, and "turned" last for an oblong base
odds N [x,y]    All that is known of answer N: its odds, its route, or where it can go
list [WORDS]    Every answer, or those with these words, where a long list has been folded
more            The other answers, and why some are refused
again           Put the question again
hint            What the computer would do
map [x,y]       The map. "map off" stops it being shown at each turn, and "map on" starts it again
who             The figures, and where they stand
track           When each figure acts, where the round is counted in ranks
look NAME       A figure's sheet
why             The rolls and rules behind the latest lines of the log
rule NAME       A rule from the book
orders [NAME]   Change a standing order, for your side or one figure. "orders brisk" sets them all; "orders ask" none
undo, redo      Back to the last roll, newly seen enemy, move into unseen ground or opponent's answer
gm              Make a ruling
save [PATH]     Save the battle
quit            Leave. At a terminal, the battle is autosaved"""
_OVER = 'The battle is over. Type "save" to keep it for a replay, or "quit".'
_LINES_EXPLAINED = 8


class Session:
    def __init__(self, battle: Battle) -> None:
        self._battle, sides = battle, list(battle.state.terms.sides)
        self._charts = defaultdict[str | None, Chart](lambda: Chart(battle.rules, sides))
        self._computers: dict[str, Player] = {side: computer(level, battle) for side, level in battle.seats.items()}
        self._humans = [side for side in sides if side not in battle.seats]
        self._side = next(iter(self._humans), None)  # whose eyes the terminal is; None sees all
        self._told: dict[str | None, int] = {}  # how much of the history, by side where there are secrets
        self._explored = {side: Explored(battle.scenario.start, side) for side in self._humans}
        self._menu: Menu | None = None
        self._shows_map = True
        self._last_map: list[str] = []
        self._last_track: list[str] = []
        self._own_saves = {SOURCES.get(battle)}  # the files of this battle, which `save` may write over
        self._autosaver = Autosaver(battle) if self._humans and is_watched() else None  # a script leaves no files

    def run(self) -> None:
        battle = self._battle
        tell(battle.scenario.title, *battle.scenario.briefing.splitlines())
        if battle.is_rewound:
            tell("The rules have changed since this was saved, so play resumes before its last action.")
        if self._humans:
            tell('Type "help" for the commands.')
        with suppress(EOFError):
            while battle.question or self._lingers():
                self._step()
                tell(*self._autosaver.save_if_due().splitlines() if self._autosaver else ())
        tell(*[] if battle.outcome else ["", "The battle is left unfinished."])
        if self._autosaver:
            tell(*self._autosaver.save().splitlines())
            tell(*[f"Its autosave is {self._autosaver.path}"] * bool(self._autosaver.path))

    def _lingers(self) -> bool:
        """At the end, the players may still save the battle for a replay, or rewind it."""
        self._menu = None
        self._tell_log()
        tell(*self._chart.figures(self._battle.state))
        if self._humans:
            self._again("")
            self._listen()
        return bool(self._humans)

    def _step(self) -> None:
        battle, question = self._battle, self._battle.question
        if isinstance(question, Question) and question.side in self._computers:
            self._tell_log()
            battle.answer(self._computers[question.side].decide(battle.view(question.side), question))
        elif ordered := battle.by_orders():
            battle.answer(ordered)
        elif question:
            self._put(question)
            self._listen()

    def _listen(self) -> None:
        """Until play moves on."""
        battle, question = self._battle, self._battle.question
        while battle.question is question and not battle.by_orders():
            try:
                self._obey(typed(), question)
            except (MistypedError, FileError) as error:
                tell(*str(error).splitlines())
            except RefusedError as error:
                tell(error.refusal.reason)

    @property
    def _view(self) -> State[Any]:
        return self._battle.view(self._side) if self._side else self._battle.state

    @property
    def _chart(self) -> Chart:
        """Under fog each side numbers the figures for itself, or an enemy's tag would tell how many came before it."""
        return self._charts[self._side if self._battle.state.terms.fog else None]

    @property
    def _knows(self) -> Callable[[Square], bool]:
        """Whether the side at the terminal has ever seen a square."""
        if not self._side:
            return lambda _: True
        self._explored[self._side].follow(self._battle.history)
        return self._explored[self._side].knows

    def _hand_over(self, side: str) -> None:
        tell("", f"Over to {side}.")
        if self._battle.state.terms.fog and is_watched():
            typed("Enter clears the screen")
            clear()
            typed(f"{side}, press Enter to look")
            self._last_map, self._last_track = [], []

    def _tell_log(self) -> None:
        battle, reader = self._battle, self._side if self._battle.state.hidden_info else None
        for record in battle.history[self._told.get(reader, self._told.get(None, 0)) :]:
            if (not reader or record.is_known_to(reader)) and (line := battle.rules.display.line(record.event)):
                tell(*[""] * (line.tone == "heading"), line.text)
        self._told[reader] = len(battle.history)

    def _put(self, question: Question | Roll) -> None:
        if isinstance(question, Question) and question.side != self._side and self._battle.state.hidden_info:
            self._tell_log()
            self._hand_over(question.side)
        self._side = question.side if isinstance(question, Question) else self._side
        self._tell_log()
        self._menu = Menu(self._battle, question, self._knows) if isinstance(question, Question) else None
        if self._menu and self._menu.question.placing and self._shows_map and self._map("") != self._last_map:
            self._last_map = self._map("")
            tell("", *self._last_map, *self._chart.figures(self._view))
        if self._menu and not self._menu.question.about and (track := self._track()) != self._last_track:
            self._last_track = track
            tell("", *track)
        self._again("")

    def _track(self) -> list[str]:
        track = self._battle.rules.display.track(self._view)
        return list(track_lines(track)) if track else []

    def _obey(self, line: str, question: Question | Roll | None) -> None:
        word, _, rest = line.partition(" ")
        commands: dict[str, Callable[[str], None]] = {
            "": self._again,
            "again": self._again,
            "help": lambda _: tell(*HELP.splitlines()),
            "?": lambda _: tell(*HELP.splitlines()),
            "odds": self._odds,
            "list": lambda text: tell(*self._open_menu.listed(text)),
            "more": lambda _: tell(*list(self._open_menu.more()) or ["There are no others."]),
            "hint": self._hint,
            "map": self._show_map,
            "who": lambda _: tell(*self._chart.figures(self._view)),
            "track": lambda _: tell(*self._track() or ["These rules do not count the round in ranks."]),
            "look": self._look,
            "why": self._why,
            "rule": self._rule,
            "orders": self._orders,
            "undo": lambda _: self._go_back(self._battle.undo, "Undone."),
            "redo": lambda _: self._battle.redo(),
            "gm": self._gm,
            "save": self._save,
            "quit": self._quit,
        }
        if word.lower() in commands:
            commands[word.lower()](rest.strip())
        elif isinstance(question, Roll):
            total = whole_number(line)
            if total is None:
                raise MistypedError('Type the total of the dice, or "help".')
            self._battle.answer(100 if line == "00" and question.sides == 100 else total)
        else:
            self._answer(word, rest)

    @property
    def _open_menu(self) -> Menu:
        if not self._menu:
            raise MistypedError("Give the roll first." if self._battle.question else _OVER)
        return self._menu

    def _answer(self, number: str, rest: str) -> None:
        menu = self._open_menu
        answer = menu.numbered(number)
        if answer in menu.question.placing and not rest:
            tell(*menu.where(answer))
            rest = typed("Square")
        answer = menu.placed(answer, rest)
        if menu.is_blind(answer):
            self._battle.grope(answer)
        else:
            self._battle.answer(answer)

    def _odds(self, text: str) -> None:
        number, _, rest = text.partition(" ")
        menu = self._open_menu
        tell(*menu.odds(menu.placed(menu.numbered(number), rest)))

    def _again(self, _: str) -> None:
        roll = self._battle.question
        if isinstance(roll, Roll):
            whose, needs = (roll.figure, roll.needs) if roll.figure in self._view.figures else (SOMEONE, "")
            tell(f"Roll {roll.dice}D{roll.sides} for {whose} ({roll.purpose}), and type the total.{needs}")
        else:
            tell("", *self._menu.lines() if self._menu else [_OVER])

    def _hint(self, _: str) -> None:
        menu = self._open_menu
        advice = StrongPlayer(self._battle.rules).advise(menu.view, menu.question)
        tell(f"{menu.as_typed(advice.answer)}: {menu.words(advice.answer).label}. {advice.why}")

    def _map(self, text: str) -> list[str]:
        view, question = self._view, self._battle.question
        figure = view.figures.get(question.figure) if question else None
        around = next(iter(squares_in(text)), figure.base.corner if figure else (0, 0))
        return list(self._chart.map(view, around, self._knows))

    def _show_map(self, text: str) -> None:
        if text.lower() in ("on", "off"):
            self._shows_map = text.lower() == "on"
        else:
            tell(*self._map(text))

    def _look(self, name: str) -> None:
        rules, view, question = self._battle.rules, self._view, self._battle.question
        by_tag = {self._chart.tag(mini).lower(): mini.name for mini in rules.display.miniatures(view)}
        names = [mini.name for mini in rules.display.miniatures(view)]
        wanted = by_tag.get(name.lower(), name) or (question.figure if question and question.figure in names else "")
        tell(*sheet(rules.display.card(view, forms.named(wanted, names, "figure"))))

    def _why(self, _: str) -> None:
        battle = self._battle
        known = (record.event for record in battle.history if not self._side or record.is_known_to(self._side))
        for line in list(filter(None, map(battle.rules.display.line, known)))[-_LINES_EXPLAINED:]:
            tell(line.text + f" (rule {line.rule})" * bool(line.rule), *(f"  {one}" for one in line.detail))

    def _rule(self, name: str) -> None:
        book = self._battle.rules.book
        rule = book[forms.named(name, list(book), "rule")]
        tell(rule.title, *rule.text.splitlines(), *f"Ruling: {rule.ruling}".splitlines() * bool(rule.ruling))

    def _orders(self, text: str) -> None:
        side = self._open_menu.question.side
        preset = text.lower() if text.lower() in ("brisk", ASK) else ""
        own = [figure.name for figure in self._view.figures.values() if figure.side == side]
        forms.give_orders(self._battle, forms.named(text, own, "figure") if text and not preset else side, preset)

    def _gm(self, _: str) -> None:
        ruling = forms.ask_for_ruling(self._battle)
        self._go_back(lambda: self._battle.rule(ruling))

    def _go_back(self, change: Callable[[], None], *news: str) -> None:
        """The history may have been cut short, and grown again."""
        before = list(self._battle.history)
        change()
        pairs = zip(before, self._battle.history, strict=False)
        shared = next((n for n, (old, new) in enumerate(pairs) if old != new), len(self._battle.history))
        self._told = {reader: min(told, shared) for reader, told in self._told.items()}
        tell(*news)

    def _save(self, text: str) -> None:
        if "\0" in text:
            raise MistypedError("That cannot be the name of a file.")
        text = os.path.expanduser(text)  # noqa: PTH111 (Path.expanduser can raise)
        if not text or text.endswith(("/", os.sep)) or os.path.isdir(text):  # noqa: PTH112 (Path.is_dir can raise)
            path = unused_path(Path(text) if text else saves_folder(), self._battle.scenario.title, SUFFIX)
        else:
            path = Path(text.removesuffix(SUFFIX) + SUFFIX)  # so that no scenario is written over
        if not self._may_write(path):
            tell(f"{path} is already there, and is left as it is.")
            path = next(filter(self._may_write, numbered(path.parent, path.stem, SUFFIX)))
        save_battle(self._battle, path)
        self._own_saves.add(FileVersion.of(path))
        tell(f"Saved as {path}")

    def _may_write(self, path: Path) -> bool:
        return not os.path.lexists(path) or FileVersion.of(path) in self._own_saves

    def _quit(self, _: str) -> None:
        raise EOFError
