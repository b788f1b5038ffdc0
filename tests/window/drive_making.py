#!/usr/bin/env python3
"""Makes things in the editor that take more than a click, in the real window.

Usage: drive_making.py PATH_TO_CAROM PATH_TO_THE_LIBRARY_THAT_CHANGES_THE_SCALE.
"""

import shutil
import sys
import unittest
from pathlib import Path

from drive_window import RANGE, TRAY
from editor_user import EditorTest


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
