"""Shows what has happened one event at a time, on a copy of the state that lags behind the battle."""

import math
from dataclasses import dataclass

import pygame

from game.engine.battle import Battle
from game.engine.display import Cue, Line, Look, Track
from game.engine.events import Moved
from game.engine.fog import apply_event
from game.render import effects
from game.render.camera import Camera
from game.render.fog import Fog
from game.render.scene import Scene, bearing
from game.render.shapes import Point
from game.render.sides import Colour
from game.ui import theme
from game.ui.battle.sounds import sound_of
from game.ui.battle.viewpoint import Eyes, is_known, seen_by

SECONDS = {"step": 0.11, "lunge": 0.3, "missile": 0.4, "gunfire": 0.22, "spell": 0.45, "burst": 0.5, "float": 0.34}
_RANK_SECONDS = 0.12
WORDS_SECONDS = 1.3
_LUNGE = 0.38  # squares


@dataclass
class Motion:
    """Play waits for it."""

    figure: str
    start: Point
    end: Point
    cue: Cue | None = None  # None: a step
    age: float = 0

    @property
    def seconds(self) -> float:
        return SECONDS[self.cue.kind if self.cue else "step"]

    @property
    def done(self) -> float:
        return min(self.age / self.seconds, 1)

    @property
    def shift(self) -> Point:
        """How far the figure is from where the state has it."""
        way = pygame.Vector2(self.end) - self.start
        if self.cue is None:
            way *= self.done - 1
        else:
            lunge = _LUNGE * math.sin(math.pi * self.done**0.7) if self.cue.kind == "lunge" else 0
            way = pygame.Vector2().move_towards(way, lunge)
        return way.x, way.y


@dataclass
class Count:
    """The ranks being counted on, one by one. Play waits for it."""

    start: int
    end: int
    age: float = 0

    @property
    def seconds(self) -> float:
        return _RANK_SECONDS * (self.end - self.start)

    @property
    def now(self) -> int:
        return min(self.start + 1 + int(self.age / _RANK_SECONDS), self.end)


@dataclass
class Words:
    """They float up over a figure while play goes on."""

    text: str
    colour: Colour
    over: Point
    age: float = 0


class Playback:
    def __init__(self, battle: Battle, eyes: Eyes) -> None:
        self._battle, self.eyes = battle, eyes
        self.headings: dict[str, float] = {}
        self._fogs: dict[str, Fog] = {}
        self.looks: dict[str, Look] = {
            mini.name: mini.look for mini in battle.rules.display.miniatures(battle.scenario.start)
        }
        self.start_at(len(battle.history), eyes)

    def start_at(self, shown: int, eyes: Eyes) -> None:
        """Set the table as it stood after so many of the battle's records."""
        battle = self._battle
        if eyes != self.eyes:
            self.headings = {}  # a figure may be facing something that only the last player saw
        self.eyes, self.shown = eyes, shown
        self.motion: Motion | None = None
        self._count: Count | None = None
        self.words: list[Words] = []
        self._sounds: list[str] = []
        if shown == len(battle.history):
            self._state = battle.state.copy()
        else:
            self._state = battle.scenario.start.copy()
            for record in battle.history[:shown]:
                apply_event(self._state, record.event)
        self._set_scene()
        self._square_up()
        track = self.scene.track()
        self._counted = self._state.round, track.now if track else 0

    @property
    def is_behind(self) -> bool:
        return bool(self.motion or self._count) or self.shown < len(self._battle.history)

    @property
    def track(self) -> Track | None:
        """Its present rank passes through those on which nothing happens."""
        track = self.scene.track()
        return track._replace(now=self._count.now) if track and self._count else track

    @property
    def shifts(self) -> dict[str, Point]:
        return {self._carrier(self.motion.figure): self.motion.shift} if self.motion else {}

    def look_as(self, eyes: Eyes) -> None:
        if eyes != self.eyes:
            self.eyes = eyes
            self._set_scene()

    def advance(self, seconds: float) -> None:
        for words in self.words:
            words.age += seconds
        self.words = [words for words in self.words if words.age < WORDS_SECONDS]
        if not self.is_behind:
            return
        while awaited := self.motion or self._count or self._show_until_motion():
            awaited.age += seconds
            seconds = awaited.age - awaited.seconds
            if seconds < 0:
                return
            self.motion = self._count = None
        self._set_scene()
        self._square_up()

    def skip(self) -> None:
        self.advance(1e9)
        self.words.clear()
        self._sounds.clear()

    def take_sounds(self) -> set[str]:
        """Those of whatever has been shown since they were last taken."""
        sounds, self._sounds = set(self._sounds), []
        return sounds

    def draw_effects(self, surface: pygame.Surface, camera: Camera) -> None:
        motion = self.motion
        if motion and motion.cue:
            if motion.cue.kind == "missile":
                effects.draw_missile(surface, camera, motion.start, motion.end, motion.done)
            elif motion.cue.kind == "gunfire":
                effects.draw_gunfire(surface, camera, motion.start, motion.end, motion.done)
            elif motion.cue.kind == "spell":
                effects.draw_spell(surface, camera, motion.start, motion.end, motion.done)
            effects.draw_burst(surface, camera, motion.cue.squares, motion.done)
        for words in self.words:
            effects.draw_words(surface, camera, words.over, words.text, words.colour, words.age / WORDS_SECONDS)

    def _show_until_motion(self) -> Motion | Count | None:
        for record in self._battle.history[self.shown :]:
            event, is_seen = record.event, is_known(self.eyes, record)
            was = self._state.figures[event.figure].base if isinstance(event, Moved) else None
            apply_event(self._state, event)
            self.shown += 1
            if not is_seen:
                continue
            line = self._battle.rules.display.line(event)
            self._sounds += filter(None, [sound_of(event, line)])
            if was and isinstance(event, Moved):
                self._set_scene()
                self._start(Motion(event.figure, was.centre, event.to.centre), turns=not event.forced)
            elif line and line.cue:
                self._set_scene()
                self._act_out(line, line.cue)
            elif line and line.rank:
                self._count_to(line.rank)
            if awaited := self.motion or self._count:
                return awaited
        return None

    def _count_to(self, rank: int) -> None:
        round, last = self._counted
        self._counted = self._state.round, rank
        self._count = Count(last if round == self._state.round else 0, rank)
        self._set_scene()

    def _act_out(self, line: Line, cue: Cue) -> None:
        places = self.scene.places
        if cue.figure not in places:
            return
        start = end = places[cue.figure].center
        if cue.target in places:
            end = places[cue.target].center
        elif cue.squares:
            xs, ys = zip(*cue.squares, strict=True)
            end = sum(xs) / len(xs) + 0.5, sum(ys) / len(ys) + 0.5
        if cue.text:
            self.words.append(Words(cue.text, theme.TONES[line.tone], start))
        self._start(Motion(cue.figure, start, start if cue.kind == "float" else end, cue))

    def _start(self, motion: Motion, turns: bool = True) -> None:
        if motion.figure in self.scene.places:
            self.motion = motion
            if turns and motion.start != motion.end:
                self.headings[self._carrier(motion.figure)] = bearing(motion.start, motion.end)

    def _carrier(self, name: str) -> str:
        mini = self.scene.miniatures.get(name)
        return (mini and mini.mount) or name

    def _set_scene(self) -> None:
        self.scene = scene = Scene(self._battle.rules, seen_by(self.eyes, self._state))
        self.fogs = [self._fog_of(side) for side in self.eyes] if self._state.terms.fog else []
        # A side is told where its goal lies, even if it has never been there.
        self.zones_over_fog, scene.zones = (scene.zones, []) if self.fogs else ([], scene.zones)
        if fogs := self.fogs:
            scene.knows = lambda at: at not in scene.view.board.map or all(fog.knows(at) for fog in fogs)
        for fog in fogs:
            scene.keep_to(fog)
        scene.patches = [patch for patch in scene.patches if patch.squares]
        for name, mini in scene.miniatures.items():
            self.looks[name] = mini.look
            if name not in self.headings:
                self.headings[name] = scene.facing_the_enemy(name)

    def _fog_of(self, side: str) -> Fog:
        if side not in self._fogs:
            self._fogs[side] = Fog(self._battle.scenario.start, side)
        self._fogs[side].follow(self._battle.history, self.shown)
        return self._fogs[side]

    def _square_up(self) -> None:
        """Each engaged figure turns to the foe that it is most nearly facing."""
        places = self.scene.places
        for name, mini in self.scene.miniatures.items():
            now = self.headings[name]
            ways = [bearing(places[name].center, places[foe].center) for foe in mini.engaged_with if foe in places]
            if ways:
                self.headings[self._carrier(name)] = min((abs((way - now + 180) % 360 - 180), way) for way in ways)[1]
