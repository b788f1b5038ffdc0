#!/usr/bin/env python3
"""Makes things in the editor that take more than a click, in the real window.

Usage: drive_making.py PATH_TO_CAROM PATH_TO_THE_LIBRARY_THAT_CHANGES_THE_SCALE.
"""

import shutil
import sys
import unittest
from pathlib import Path

from drive_window import RANGE, TRAY
from editor_user import EditorTest, Point, pixel


class Making(EditorTest):
    changing_scale = ""

    def add(self, *labels: str) -> None:
        self.click("Add", pane="toolbar")
        self.click(*labels)

    def test_a_hull_is_shaped_by_dragging_its_points_and_a_car_is_given_a_route(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.click("Look along Z")
        self.add("Body", "Hull")
        self.click_at(self.at(-4, 1))
        self.click("6 points")
        self.drag((self.at(-3, 2), self.at(-2, 4)))  # the nearer of the wedge's two peaks
        self.click("Remove")

        self.add("Vehicle")
        self.click_at(self.at(4, 4))
        self.click("Add to the list")
        self.fill("point X", 7)
        saved = self.save_as("made")
        points = saved["bodies"][-1]["shape"]["points"]
        self.assertEqual((len(points), points[-1]), (5, [2, 3, 0.5]))
        self.assertEqual([point[0] for point in saved["vehicles"][0]["route"]], [7, 20, 20, 4])

    def test_a_model_with_a_foreign_name_opens_by_the_browser_and_is_saved_beside(self) -> None:
        self.make_screen(800, 450)
        models = self.folder / "Mes modèles"
        models.mkdir()
        shutil.copy(TRAY, models / "椅子 2.obj")
        self.launch(RANGE)
        self.key("ctrl+o")
        self.click("Mes modèles")
        self.click("Open")
        self.click("椅子 2.obj")
        self.click("Open")
        self.name_file("chair")
        self.wait_for("the file", (models / "chair.json").exists)
        self.assertEqual(self.read("Mes modèles/chair.json")["shapes"]["model"]["file"], "椅子 2.obj")

    def right_click_at(self, point: Point) -> None:
        self.send(1, "mousemove", *pixel(point), "click", "--delay", 0, 3)

    def test_a_right_click_a_sum_and_a_model_for_a_shape(self) -> None:
        self.make_screen()
        shutil.copy(TRAY, self.folder)
        (self.folder / "bad.obj").write_text("no model", encoding="utf-8")
        self.launch(RANGE)
        self.right_click_at(self.place_of("Perspective"))  # the view's middle, on the blue box
        self.click("Duplicate")
        self.fill("mass", "1/0")
        self.assertIsNotNone(self.find("Dismiss"))
        self.fill("mass", "3/2")
        self.wait_for("the refusal to go", lambda: not self.find("Dismiss"))

        self.click("shape", "Model…", "bad.obj", "Choose")
        self.wait_for("the browser again", lambda: self.find("tray.obj"))
        self.click("tray.obj", "Choose")
        self.wait_for("the model", lambda: self.find("Collider workshop"))

        self.key("ctrl+shift+s")
        self.click("New folder")
        self.wait_for("its field", lambda: self.find("Name of the folder"))
        self.type("new")
        self.click("Save")
        self.wait_for("the file", (self.folder / "new/range.json").exists)
        copy = self.read("new/range.json")["bodies"][-1]
        self.assertEqual((copy["mass"], copy["shape"]["file"]), (1.5, "../tray.obj"))

        self.click("mass", pane="properties")
        self.key("7", "ctrl+s")  # with no Enter between
        self.wait_for("the new mass in the file", lambda: self.read("new/range.json")["bodies"][-1]["mass"] == 7)

    def test_an_export_goes_where_it_is_told_and_can_be_stopped(self) -> None:
        self.make_screen()
        self.launch(RANGE)
        self.key("KP_End", *["period"] * 60)  # the first is the keypad's 1, for the front view
        self.assertIsNotNone(self.find("Front"))
        self.click("Export", "The run's frames as PNG…")
        self.key("ctrl+a")
        self.type("film")
        self.wait_for("a frame", (self.folder / "film/000000.png").exists)
        self.click("Stop")
        self.wait_for("the end", lambda: self.find("Export"))
        self.assertLess(len(list((self.folder / "film").iterdir())), 61)

    def set_scale(self, scale: float) -> None:
        (self.folder / "next").write_text(f"{100 * scale:.0f}", encoding="utf-8")
        (self.folder / "next").replace(self.folder / "scale")

    def test_the_pointer_and_the_text_follow_a_change_of_scale(self) -> None:
        self.make_screen(1500, 900)
        self.set_scale(1.5)
        self.screen.environment["LD_PRELOAD"] = self.changing_scale
        self.launch(RANGE)
        del self.screen.environment["LD_PRELOAD"]
        self.click("Look along Z")
        for height, scale in ((0.2, 1), (1.2, 1.5)):
            self.set_scale(scale)
            self.wait_for("the new scale", lambda: self.box_of("Undo")[3] - self.box_of("Undo")[1] == 24 * scale)
            self.key("Escape")
            self.click_at(self.at(4, height))
            x, y = self.place_of("Y arm")
            self.drag(((x, y), (x, y + self.at(0, 1)[1] - self.at(0, 0)[1])))
        self.assertEqual(self.save_as("moved")["bodies"][2]["position"], [4, 2.2, 2])


if __name__ == "__main__":
    EditorTest.program = sys.argv.pop(1)
    Making.changing_scale = str(Path(sys.argv.pop(1)).resolve())
    unittest.main()
