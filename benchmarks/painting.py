"""Times the editor's frames while a GM paints a 256 x 256 map: python -m benchmarks.painting"""

import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame

from game.board.generator import generate
from game.ui.editor import Editor
from game.ui.editor.drafts.contents import normalise
from game.ui.editor.drafts.toml_writing import rewrite_toml
from game.ui.window import Window

SIZE, LIMIT = 256, 16  # squares, milliseconds


def frame(window: Window, kind: int = pygame.NOEVENT, **details: object) -> float:
    """Milliseconds of the window's own thread, so that a busy machine does not count."""
    start = time.thread_time()
    if kind != pygame.NOEVENT:
        window.handle(pygame.Event(kind, details))
    window.update(1 / 60)
    return 1000 * (time.thread_time() - start)


def settle(window: Window) -> list[float]:
    times = []
    while window.is_busy:
        times.append(frame(window))
        time.sleep(0.005)
    return times


def strokes(window: Window, key: str) -> list[float]:
    frame(window, pygame.KEYDOWN, key=ord(key), mod=0, unicode=key)
    times = []
    for stroke in range(6):
        path = [(360 + 14 * step, 100 + 70 * stroke + 3 * step) for step in range(60)]
        times.append(frame(window, pygame.MOUSEBUTTONDOWN, pos=path[0], button=1))
        times += [frame(window, pygame.MOUSEMOTION, pos=pixel) for pixel in path]
        times.append(frame(window, pygame.MOUSEBUTTONUP, pos=path[-1], button=1))
    return times


def show(label: str, times: list[float]) -> None:
    slow = sum(taken > LIMIT for taken in times)
    print(
        f"{label:<32} median {statistics.median(times):4.1f} ms, worst {max(times):5.1f}, {slow} of {len(times)} slow"
    )


def main(folder: Path) -> None:
    os.environ["SPEARPOINT_HOME"] = str(folder)
    path = folder / "wood.toml"
    path.write_text(rewrite_toml("", {"map": normalise(generate("wood", SIZE, SIZE, 1))}))
    pygame.display.init()
    window = Window(pygame.display.set_mode((1280, 720)))
    window.edit(path)
    editor = window.screen
    assert isinstance(editor, Editor)
    settle(window)
    for steps in 0, 13:
        editor.context.camera.zoom(steps, (800, 360))
        frame(window, pygame.MOUSEMOTION, pos=(800, 360))
        settle(window)
        scale = editor.context.camera.scale
        for tool, key in ("Brush", "b"), ("Rectangle", "r"):
            show(f"{tool}, {scale} pixels a square", strokes(window, key))
        show("  the mat being repainted", settle(window))
        for _ in range(12):
            editor.context.undo()
    editor.context.discard_recovery_copy()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
