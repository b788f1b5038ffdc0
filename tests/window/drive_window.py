#!/usr/bin/env python3
"""Works the real window with xdotool on an Xvfb of its own, and checks its pixels and its report.

Usage: drive_window.py PATH_TO_CAROM. Every wait is for a condition, so a slow machine only makes it take longer.
"""

import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A blue 2 m box in the air at (0, 3, 0) and a small green ball at (4, 0.2, 2), seen from (0, 3, 10).
RANGE = str(Path(__file__).with_name("range.json"))
# An open-topped box, 100 by 100 by 40 units.
TRAY = Path(__file__).with_name("tray.obj")
WIDTH, HEIGHT = 800, 450
FOCAL_LENGTH = HEIGHT / 2 / math.tan(0.5)  # pixels
PATIENCE = 60  # seconds
STRIDE = 3  # only every third pixel each way is read
BLUE, GREEN = 0, 1  # bytes within a pixel


@dataclass
class Patch:
    """The pixels of one colour."""

    area: int
    x: float
    y: float


class Screen:
    """An Xvfb whose picture is a file in XWD format. It has no window manager, so the window fills it."""

    def __init__(self, folder: Path, width: int = WIDTH, height: int = HEIGHT, *options: str) -> None:
        reader, writer = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{width}x{height}x24", "-fbdir", str(folder),
             "-nolisten", "tcp", "-noreset", *options], pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            number = int(pipe.readline())
        self.environment = os.environ | {"DISPLAY": f":{number}", "LIBGL_ALWAYS_SOFTWARE": "1",
                                         "XDG_STATE_HOME": str(folder / "state")}
        self.picture = folder / "Xvfb_screen0"

    def close(self) -> None:
        self.server.terminate()
        self.server.wait()

    def run(self, *command: object) -> str:
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.environment, check=True, stdout=subprocess.PIPE, text=True,
                              timeout=PATIENCE).stdout.strip()

    def color(self, x: int, y: int) -> tuple[int, ...]:
        """Blue, green and red."""
        data = self.picture.read_bytes()
        header = struct.unpack_from(">25I", data)
        at = header[0] + 12 * header[19] + y * header[12] + 4 * x
        return tuple(data[at:at + 3])

    def find(self, channel: int) -> Patch:
        data = self.picture.read_bytes()
        header = struct.unpack_from(">25I", data)
        start, row_size = header[0] + 12 * header[19], header[12]
        places = []
        for y in range(0, HEIGHT, STRIDE):
            for x in range(0, WIDTH, STRIDE):
                at = start + y * row_size + 4 * x
                pixel = data[at:at + 3]
                if pixel[channel] > 60 and pixel[channel] > 1.5 * (sum(pixel) - pixel[channel]):
                    places.append((x, y))
        count = max(len(places), 1)
        return Patch(len(places) * STRIDE**2, sum(x for x, _ in places) / count, sum(y for _, y in places) / count)


class WindowTest(unittest.TestCase):
    program = ""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.report = Path(folder.name) / "report.json"
        self.screen = Screen(Path(folder.name))
        self.addCleanup(self.screen.close)

    def launch(self, file: str) -> None:
        command = [self.program, file, "--report", str(self.report)]
        self.process = subprocess.Popen(command, env=self.screen.environment)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def open(self) -> None:
        self.launch(RANGE)
        face = (2 * FOCAL_LENGTH / 9) ** 2
        self.wait_for("the blue box, at its true size", lambda: 0.85 * face < self.blue().area < 1.1 * face)
        self.window = self.xdotool("search", "--name", "range.json")

    def xdotool(self, *words: object) -> str:
        return self.screen.run("xdotool", *words)

    def blue(self) -> Patch:
        return self.screen.find(BLUE)

    def green(self) -> Patch:
        return self.screen.find(GREEN)

    def wait_for(self, what: str, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.process.poll(), f"carom ended while waiting for {what}")
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.03)

    def wait_until(self, state: str) -> None:
        self.wait_for(state, lambda: f"({state})" in self.xdotool("getwindowname", self.window))

    def quit(self) -> Any:
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.process.wait(PATIENCE), 0)
        return json.loads(self.report.read_text(encoding="utf-8"))

    def test_it_opens_paused_and_f_and_g_change_only_the_picture(self) -> None:
        self.open()
        filled = self.blue().area
        self.xdotool("key", "f")
        self.wait_for("the wireframe", lambda: self.blue().area < filled / 3)
        self.xdotool("key", "g")
        self.wait_for("the filled box", lambda: self.blue().area > 0.95 * filled)
        report = self.quit()
        self.assertEqual(report["steps"], 0)
        self.assertEqual(report["bodies"][1]["position"], [0, 3, 0])

    def test_p_runs_and_pauses_and_r_goes_back(self) -> None:
        self.open()
        self.xdotool("keydown", "p")
        self.wait_for("the box to land", lambda: self.blue().y > HEIGHT / 2 + 1.8 * FOCAL_LENGTH / 10)
        self.xdotool("keyup", "p")
        self.wait_until("running")
        self.xdotool("key", "p")
        self.wait_until("paused")
        self.xdotool("key", "r", "period", "period", "period")
        report = self.quit()
        self.assertEqual(report["steps"], 3)
        self.assertAlmostEqual(report["bodies"][1]["velocity"][1], -9.81 * 3 / 60, places=3)

    def test_flying_moves_the_view_and_the_launch_with_it(self) -> None:
        self.open()
        self.xdotool("keydown", "d")
        self.wait_for("the box to pass to the left", lambda: self.blue().x < WIDTH / 2 - 2 * FOCAL_LENGTH / 10)
        self.xdotool("keyup", "d", "key", "--delay", 0, "2", "space")
        self.wait_until("running")
        launched = self.quit()["bodies"][3]
        self.assertEqual(launched["name"], "launched box 1")
        self.assertGreater(launched["position"][0], 1)
        self.assertLess(launched["position"][2], 9)

    def test_on_foot_the_mouse_looks_with_no_button_and_a_click_fires(self) -> None:
        self.open()
        self.xdotool("mousemove", WIDTH - 20, 20, "key", "shift+u")
        self.wait_until("running")
        self.xdotool("keydown", "s")
        # By its place, since the size of what shows of the box also shrinks when something hides it.
        self.wait_for("the ball to be left behind", lambda: 0 < self.green().x - WIDTH / 2 < 4 * FOCAL_LENGTH / 14)
        self.xdotool("keyup", "s", "key", "space", "click", 1)

        def turned_left() -> bool:
            self.xdotool("mousemove_relative", "--", -8, 0)
            return self.blue().x > WIDTH / 2 + 20

        self.wait_for("the view to turn", turned_left)
        report = self.quit()
        self.assertEqual([body["name"] for body in report["bodies"][3:]], ["launched sphere 1"])
        self.assertEqual([walker["name"] for walker in report["characters"]], ["visitor"])
        self.assertGreater(report["characters"][0]["position"][2], 4)

    def test_looking_turns_the_view_and_gives_the_pointer_back(self) -> None:
        self.open()
        self.xdotool("mousemove", WIDTH - 20, HEIGHT - 20, "mousedown", 3)

        def turned_right() -> bool:
            self.xdotool("mousemove_relative", 2, 0)
            return self.blue().x < WIDTH / 2 - 10

        self.wait_for("the view to turn", turned_right)
        self.xdotool("mouseup", 3)
        home = f"x:{WIDTH - 20} y:{HEIGHT - 20} "
        self.wait_for("the pointer to return", lambda: self.xdotool("getmouselocation").startswith(home))
        self.assertGreater(self.blue().area, 0)
        self.assertAlmostEqual(self.blue().y, HEIGHT / 2, delta=6)

    def test_dragging_moves_a_body_when_paused_and_holds_it_up_when_running(self) -> None:
        self.open()
        metre = FOCAL_LENGTH / 8  # at the ball's depth
        x, y = round(WIDTH / 2 + 4 * metre), round(HEIGHT / 2 + 2.8 * metre)
        self.xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x, round(y - 2 * metre))
        self.wait_for("the ball to be moved", lambda: abs(self.green().y - (y - 2 * metre)) < 6)
        self.xdotool("key", "p")
        self.wait_until("running")
        self.xdotool("mousemove", x, round(y - 4 * metre))
        self.wait_for("the ball to be lifted", lambda: abs(self.green().y - (y - 4 * metre)) < 12)
        report = self.quit()
        self.assertGreater(report["steps"], 0)
        self.assertLess(math.dist(report["bodies"][2]["position"], (4, 4.2, 2)), 0.6)

    def test_on_azerty_flying_goes_by_place_and_quitting_by_label(self) -> None:
        self.screen.run("setxkbmap", "fr")
        self.open()
        area = self.blue().area

        def came_nearer() -> bool:
            self.xdotool("key", "z")  # where QWERTY has W
            return self.blue().area > 1.3 * area

        self.wait_for("the box to come nearer", came_nearer)
        self.assertEqual(self.quit()["steps"], 0)

    def test_time_stands_still_while_the_window_is_hidden(self) -> None:
        self.open()
        self.xdotool("windowunmap", "--sync", self.window)
        self.xdotool("key", "--window", self.window, "p")
        self.wait_until("running")
        time.sleep(0.5)  # a chance to take steps wrongly
        self.process.terminate()
        self.assertEqual(self.process.wait(PATIENCE), 0)
        self.assertEqual(json.loads(self.report.read_text(encoding="utf-8"))["steps"], 0)

    def test_the_report_may_not_replace_the_scene(self) -> None:
        self.report.write_text("{}", encoding="utf-8")
        result = subprocess.run([self.program, self.report, "--report", self.report], env=self.screen.environment,
                                capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, 2)
        self.assertIn("overwrite", result.stderr)

    def press(self, x: int, y: int, done: Callable[[], bool]) -> None:
        """Clicks in the workshop's panel, `x` from the right edge, and again if a slow frame ran two clicks into one."""
        def pressed() -> bool:
            self.xdotool("mousemove", WIDTH - x, y, "click", 1, "sleep", 0.3)
            return done()

        self.wait_for(f"the control at {x}, {y}", pressed)

    def choose(self, x: int, y: int) -> None:
        def lit() -> bool:
            blue, _, red = self.screen.color(WIDTH - x, y - 9)
            return blue > 240 and red < 180

        self.press(x, y, lit)

    def test_a_prop_is_fixed_given_a_collider_and_exported(self) -> None:
        prop = self.report.with_name("tray.obj")
        prop.write_bytes(TRAY.read_bytes())
        self.launch(str(prop))
        # Away from the middle, where the pointer is, which is black on a system with no cursor theme.
        self.wait_for("the first frame", lambda: sum(self.screen.color(WIDTH // 4, HEIGHT // 2)) > 0)
        self.window = self.xdotool("search", "--sync", "--name", "tray.obj")
        self.xdotool("key", "F3")
        self.wait_for("the workshop", lambda: "workshop" in self.xdotool("getwindowname", self.window))
        for place in ((328, 37), (257, 141), (270, 249), (162, 37), (230, 141)):  # Model, cm, +Z, Export, Godot
            self.choose(*place)
        exported = prop.with_name("tray-godot.glb")
        self.press(190, 323, exported.exists)
        self.quit()

        data = exported.read_bytes()
        gltf = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        self.assertGreaterEqual(sum(node["name"].endswith("-convcolonly") for node in gltf["nodes"]), 5)
        corners = [accessor["max"] for accessor in gltf["accessors"] if len(accessor.get("max", ())) == 3]
        self.assertLess(math.dist([max(axis) for axis in zip(*corners)], (0.5, 0.4, 0.5)), 0.03)

    def test_with_no_display_it_names_the_commands_that_need_none(self) -> None:
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        result = subprocess.run([self.program, RANGE], env=environment, capture_output=True, text=True,
                                timeout=PATIENCE)
        self.assertEqual(result.returncode, 1)
        for words in ("no display", "carom run", "carom render"):
            self.assertIn(words, result.stderr)


if __name__ == "__main__":
    WindowTest.program = sys.argv.pop(1)
    unittest.main()
