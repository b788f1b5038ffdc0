"""A user of the real window, who finds its controls by their labels in the map that CAROM_UI_MAP asks for."""

import json
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drive_window import PATIENCE, Screen

Point = tuple[float, float]
Box = tuple[int, ...]  # left, top, right and bottom
KEY_NAMES = {"\t": "Tab", " ": "space", ".": "period", "-": "minus", "/": "slash"}


def pixel(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


class EditorTest(unittest.TestCase):
    program = ""

    def make_screen(self, width: int = 1280, height: int = 720, scale: float = 1) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.screen = Screen(self.folder, width, height)
        self.addCleanup(self.screen.close)
        self.map = self.folder / "map"
        self.screen.environment["CAROM_UI_MAP"] = str(self.map)
        if scale != 1:
            # GLFW takes the scale from this resource.
            self.screen.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                            f"Xft.dpi: {96 * scale}")

    def launch(self, scene: str) -> None:
        """Starts the program on a copy of a scene in the test's folder, and brings in the editor."""
        copy = shutil.copy(scene, self.folder)
        self.map.unlink(missing_ok=True)
        self.process = subprocess.Popen([Path(self.program).resolve(), copy, "--report", "report.json"],
                                        env=self.screen.environment, cwd=self.folder)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.wait_for("the first frame", self.map.exists)
        self.key("Tab")

    def quit(self) -> Any:
        self.screen.run("xdotool", "key", "ctrl+q")
        self.assertEqual(self.process.wait(PATIENCE), 0)
        return self.read("report.json")

    def read(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def wait_for(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.process.poll(), f"carom ended while waiting for {what}")
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.01)

    def lines(self) -> list[str]:
        return self.map.read_text(encoding="utf-8").splitlines()

    def send(self, presses: int, *words: object) -> None:
        """Runs xdotool, and waits for a frame that has answered so many presses and their releases."""
        expected = int(self.lines()[0]) + 2 * presses
        self.screen.run("xdotool", *words)
        self.wait_for(f"the answer to {words}", lambda: int(self.lines()[0]) >= expected)

    def key(self, *keys: str) -> None:
        """GLFW takes a key that is pressed again within 20 ms to be repeating, so only then is there a pause."""
        words: list[object] = []
        for key, before in zip(keys, ("ctrl", *keys)):
            again = set(key.split("+")) & set(before.split("+"))
            words += ["sleep", 0.025 if again else 0.002, "key", "--delay", 0, key]
        self.send(sum(key.count("+") + 1 for key in keys), *words)

    def type(self, text: str) -> None:
        """Types what needs no Shift, and then Enter."""
        self.key(*(KEY_NAMES.get(letter, letter) for letter in text), "Return")

    def find(self, label: str, pane: str = "") -> Box | None:
        """A dialog or an open menu comes before all else."""
        rows = [line.split("\t", 5) for line in self.lines()[1:]]
        found = [row for row in rows if row[5:] == [label] and pane in ("", row[4])]
        row = next((row for row in reversed(found) if row[4] == "popup"), found[0] if found else None)
        return tuple(map(int, row[:4])) if row else None

    def box_of(self, label: str, pane: str = "") -> Box:
        self.wait_for(label, lambda: self.find(label, pane))
        box = self.find(label, pane)
        assert box
        return box

    def place_of(self, label: str, pane: str = "") -> Point:
        left, top, right, bottom = self.box_of(label, pane)
        return (left + right) / 2, (top + bottom) / 2

    def click_at(self, point: Point) -> None:
        self.send(1, "mousemove", *pixel(point), "click", "--delay", 0, 1)

    def click(self, *labels: str, pane: str = "") -> None:
        for label in labels:
            self.click_at(self.place_of(label, pane))

    def drag(self, *strokes: tuple[Point, Point]) -> None:
        words: list[object] = []
        for start, end in strokes:
            words += ["mousemove", *pixel(start), "mousedown", 1, "mousemove", *pixel(end), "mouseup", 1]
        self.send(len(strokes), *words)

    def fill(self, field: str, *values: object) -> None:
        """Types in a property's field, and in those that Tab leads on to."""
        self.click(field, pane="properties")
        self.type("\t".join(map(str, values)))

    def at(self, across: float, up: float) -> Point:
        """Where a place is in the one flat view that is showing."""
        left, top, right, _ = self.box_of("Ten metres from the origin")
        metre = (right - left) / 10
        return left + across * metre, top - up * metre

    def look_from_the_front(self) -> None:
        self.click("Choose a view", "Front")

    def name_file(self, name: str) -> None:
        """Asks to save in the test's folder."""
        self.key("ctrl+shift+s", "ctrl+a")
        self.type(name)

    def save_as(self, name: str) -> Any:
        self.name_file(name)
        self.wait_for("the file", (self.folder / f"{name}.json").exists)
        return self.read(f"{name}.json")
