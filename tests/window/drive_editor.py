#!/usr/bin/env python3
"""Uses the editor in the real window as a person would, with no file edited by hand.

Usage: drive_editor.py PATH_TO_CAROM.
"""

import csv
import re
import sys
import unittest
from pathlib import Path

from drive_window import RANGE
from editor_user import EditorTest, pixel


class Stories(EditorTest):
    def add_box(self, across: float, up: float) -> None:
        self.click("Add", pane="toolbar")
        self.click("Body", "Box")
        self.click_at(self.at(across, up))

    def add_banks(self) -> None:
        self.add_box(-4, 1)
        self.click("type", "Static")
        self.fill("size X", 2, 2, 2)
        self.key("ctrl+d")
        self.fill("position X", 4)

    def draw_truss(self) -> None:
        """Three triangles on a deck from (-3, 2) to (3, 2), pinned at its ends."""
        deck = [self.at(x, 2) for x in (-3, -1, 1, 3)]
        peaks = [self.at(x, 3) for x in (-2, 0, 2)]
        self.click("Sticks", pane="toolbar")
        self.drag(*zip(deck, deck[1:]), *zip(deck, peaks), *zip(peaks, deck[1:]), *zip(peaks, peaks[1:]))
        self.click("Select", pane="toolbar")
        for end in (deck[0], deck[-1]):
            self.click_at(end)
            self.click("Pin")

    def run_for(self, steps: int) -> None:
        self.key(*["period"] * steps)

    def tally(self, name: str) -> int:
        """A count on the status line."""
        found = re.search(rf"\tstatus\t.*{name} (\d+)", "\n".join(self.lines()))
        return int(found[1]) if found else 0

    def broken_sticks(self, steps: int) -> int:
        self.run_for(steps)
        return self.tally("Broken")

    def step(self) -> int:
        """The one that the timeline's clock shows."""
        found = re.search(r"\tdock\tstep (\d+)", "\n".join(self.lines()))
        assert found
        return int(found[1])

    def rewind_to_the_first_break(self) -> None:
        self.wait_for("the bridge to fall", lambda: self.step() > 20)
        self.click("Pause the run", "Mark 1")
        self.wait_for("the rewind", lambda: 0 < self.step() <= 15 and self.tally("Broken"))
        first, broken = self.step(), self.tally("Broken")
        self.click("Step back")
        self.wait_for("the whole bridge", lambda: (self.step(), self.tally("Broken")) == (first - 1, 0))
        self.click("Next mark")
        self.wait_for("the same break", lambda: (self.step(), self.tally("Broken")) == (first, broken))

    def test_a_bridge_breaks_under_its_load_and_holds_once_it_is_braced(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.key("ctrl+n")
        self.look_from_the_front()
        self.add_banks()
        self.draw_truss()
        self.assertEqual(self.tally("Sticks"), 11)

        # Under 2.9 kN at the middle, each end's diagonal takes 2.1 kN and the top chord 2.9 kN.
        self.click("Sticks", pane="outliner")
        self.fill("break_force", 2500)
        self.click_at(self.at(0, 3))
        self.fill("mass", 300)
        self.assertGreater(self.broken_sticks(15), 0)
        self.key("p")
        self.assertIsNotNone(self.find("Pause"))
        self.rewind_to_the_first_break()
        self.key("r")
        self.assertEqual((self.tally("Sticks"), self.tally("Broken")), (11, 0))

        # A brace from the load down to a pin takes nearly all of it, and has no break force.
        self.key("5")
        self.drag((self.at(0, 3), self.at(0, 0.5)))
        self.click("Pin")
        self.assertEqual(self.broken_sticks(15), 0)

        saved = self.save_as("bridge")
        self.assertEqual((len(saved["particles"]), len(saved["sticks"])), (8, 12))
        self.assertEqual(saved["particles"][0]["position"], [-3, 2, 0])
        self.assertIn("camera", saved)
        self.key("ctrl+n")
        self.assertEqual(self.tally("Sticks"), 0)
        self.click("File", "Open recent", "bridge.json")
        self.run_for(15)
        report = self.quit()
        self.assertEqual([stick["broken"] for stick in report["sticks"]], [False] * 12)
        self.assertAlmostEqual(report["sticks"][-1]["force"], -300 * 9.81, delta=600)

    def add_ball(self, name: str, across: float, mass: float, speed: float) -> None:
        self.click("Add", pane="toolbar")
        self.click("Body", "Sphere")
        self.click_at(self.at(across, 0.5))
        self.fill("name", name)
        self.fill("mass", mass)
        self.fill("velocity X", speed)

    def point_at_time(self, chart: str, share: float) -> None:
        """Clicks on a chart, and so takes the run to that part of its time axis."""
        left, top, right, bottom = self.box_of(chart)
        self.click_at((left + share * (right - left), (top + bottom) / 2))

    def legend(self) -> dict[str, str]:
        return dict(re.findall(r"\tdock\t(.*) = (.*)", "\n".join(self.lines())))

    def assert_legend(self, expected: dict[str, list[float]]) -> None:
        """Each curve's value in this run, and then in the last."""
        rows = self.legend()
        for title, values in expected.items():
            for shown, value in zip(re.findall(r"[^ ()]+", rows[title]), values, strict=True):
                self.assertAlmostEqual(float(shown), value, delta=0.002, msg=title)

    def test_a_teacher_reads_momentum_and_energy_off_the_plots(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.key("ctrl+n")
        self.look_from_the_front()
        self.add_ball("heavy", -1, mass=2, speed=3)
        self.add_ball("light", 1, mass=1, speed=0)
        self.drag((self.at(-3, 3), self.at(3, 0.2)))
        self.fill("friction", 0, 1)  # and the restitution
        self.click("Plot", "Energy", "Plot", "Total momentum")
        self.run_for(40)

        # They meet at 1/3 s, and part at 1 and 4 m/s. A plot that is added afterwards is filled in by a replay.
        self.click("Plot", "Momentum")
        self.wait_for("the replay", lambda: "light momentum x" in self.legend() and self.step() == 40)
        self.assert_legend({"momentum x": [6], "heavy momentum x": [2], "light momentum x": [4], "kinetic energy": [9]})
        self.point_at_time("Momentum (kg m/s)", 0.2)
        self.wait_for("the rewind", lambda: self.step() == 12 and self.legend()["light momentum x"] == "0")
        self.assert_legend({"momentum x": [6], "heavy momentum x": [6], "light momentum x": [0], "kinetic energy": [9]})

        # With no bounce they go on together at 2 m/s, and a third of the energy is lost.
        self.click("Return")
        self.fill("restitution", 0)
        self.run_for(40)
        self.assert_legend({"momentum x": [6, 6], "light momentum x": [2, 4], "kinetic energy": [6, 9]})

        self.assertEqual(len(self.save_as("lesson")["plots"]), 7)
        self.click("Export", "Plots as CSV…", "Save")
        with (self.folder / "lesson-plots-1.csv").open(encoding="utf-8") as file:
            self.assertAlmostEqual(float(list(csv.DictReader(file))[40]["kinetic energy (J)"]), 6, delta=0.002)
        self.click("Export", "Everything at every step as CSV…", "Save")
        self.wait_for("the trace", (self.folder / "lesson-trace-1.csv").exists)
        self.screen.run(Path(self.program).resolve(), "run", self.folder / "lesson.json", "--steps", 40, "--trace",
                        self.folder / "trace.csv")
        self.assertEqual((self.folder / "lesson-trace-1.csv").read_bytes(), (self.folder / "trace.csv").read_bytes())

    def test_particles_are_pushed_and_dragged_in_a_flat_view_and_any_moment_can_be_kept(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.key("ctrl+n")
        self.fill("gravity Y", 0)
        self.look_from_the_front()
        self.key("5")
        self.click_at(self.at(-2, 2))
        self.click_at(self.at(2, 2))
        self.key("period", "equal")
        self.drag((self.at(-2, 2), self.at(-4, 2)))
        self.key("Escape")
        start, end = pixel(self.at(2, 2)), pixel(self.at(2, 4))
        self.screen.run("xdotool", "mousemove", *start, "mousedown", 1, "mousemove", *end)
        self.wait_for("the drag", lambda: int(self.lines()[0]) % 2)
        self.run_for(3)
        self.screen.run("xdotool", "mouseup", 1)
        self.wait_for("its end", lambda: int(self.lines()[0]) % 2 == 0)

        self.click("Export", "The run's frames as PNG…", "Save")
        self.wait_for("the last frame", (self.folder / "Untitled-frames-1/000004.png").exists)
        self.wait_for("the return", lambda: self.find("Export"))
        self.click("Step back", "Keep this state")
        pushed, dragged = self.save_as("kept")["particles"]
        self.assertLess(pushed["velocity"][0], -0.1)
        self.assertAlmostEqual(dragged["position"][1], 4, delta=0.1)

    def test_a_joint_takes_two_clicks_and_a_settled_state_can_be_kept(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.look_from_the_front()
        self.click("Add", pane="toolbar")
        self.click("Joint", "Hinge")
        self.click_at(self.at(0, 3))
        self.click_at(self.at(4, 0.2))
        self.assertEqual([joint["type"] for joint in self.save_as("joined")["joints"]], ["hinge"])
        self.key("Delete")
        self.run_for(12)
        self.click("Choose a view", "Perspective", "Perspective")  # the last is the view's middle, on the blue box
        self.assertIsNotNone(self.find("In this test"))
        self.click("Keep this state")
        kept = self.save_as("kept")
        self.assertNotIn("joints", kept)
        self.assertAlmostEqual(kept["bodies"][1]["velocity"][1], -9.81 * 12 / 60, places=2)

    def drag_the_ball_up(self) -> None:
        """By its gizmo. It is small, near the lower right, at (4, 0.2, 2)."""
        self.look_from_the_front()
        self.click_at(self.at(4, 0.2))
        x, y = self.place_of("Y arm")
        metre = self.at(0, 0)[1] - self.at(0, 1)[1]
        self.drag(((x, y), (x + 7, y - 2 * metre)))

    def test_picking_and_the_gizmo_follow_the_pointer_at_any_scale(self) -> None:
        for scale in (1, 1.5, 2):
            with self.subTest(scale=scale):
                self.make_screen(round(1244 * scale), round(700 * scale), scale)
                self.launch(RANGE)
                _, top, _, bottom = self.box_of("Undo")
                self.assertEqual(bottom - top, 24 * scale)
                self.drag_the_ball_up()
                self.assertEqual(self.save_as("moved")["bodies"][2]["position"], [4, 2.2, 2])
                self.doCleanups()

    def test_shortcuts_go_by_label_and_typing_is_only_typing(self) -> None:
        for layout in ("de", "fr"):
            with self.subTest(layout=layout):
                self.make_screen()
                self.screen.run("setxkbmap", layout)
                self.launch(RANGE)
                self.drag_the_ball_up()
                origin = self.at(0, 0)
                self.key("ctrl+z")
                self.click("name", pane="properties")
                self.key(*"wasdzqpxxx", *["BackSpace"] * 3, "Return")
                self.assertEqual(self.at(0, 0), origin)
                ball = self.save_as("typed")["bodies"][2]
                self.assertEqual((ball["name"], ball["position"]), ("wasdzqp", [4, 0.2, 2]))
                self.assertEqual(self.quit()["steps"], 0)
                self.doCleanups()

    def test_edits_outlast_a_crash_and_quitting_asks_about_them(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.drag_the_ball_up()
        self.key("ctrl+q")
        self.click("Cancel")
        self.wait_for("the autosave", lambda: list((self.folder / "state").rglob("*.json")))
        self.process.kill()
        self.process.wait()

        self.launch(RANGE)
        self.click("Recover")
        (self.folder / "kept.json").write_text("older", encoding="utf-8")
        self.name_file("kept")
        self.assertEqual((self.folder / "kept.json").read_text(encoding="utf-8"), "older")
        self.click("Replace")
        self.assertEqual(self.read("kept.json")["bodies"][2]["position"], [4, 2.2, 2])
        self.quit()


if __name__ == "__main__":
    EditorTest.program = sys.argv.pop(1)
    unittest.main()
