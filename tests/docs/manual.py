#!/usr/bin/env python3
"""Follows every link in the README and docs/, and tries every command, scene and piece of C in them.

Usage: manual.py PATH_TO_CAROM C_COMPILER [ITS_OPTION...]
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:/\*|//|--|#) (\w+\.\w+)( \*/)?\n")
# These build or install carom, or use an installed copy, which tests/install does.
BUILDING = re.compile(r"^(\./dev|sudo|cmake|cc|c\+\+|build/tests/\w+) .*\n", re.MULTILINE)


def blocks(*languages: str) -> Iterator[tuple[str, str]]:
    """The place and the text of each."""
    for page in PAGES:
        text = page.read_text()
        for block in BLOCK.finditer(text):
            if block[1] in languages:
                yield f"{page.name}:{len(text[:block.start(2)].splitlines()) + 1}", block[2]


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each one within the project."""
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class ProseTest(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        for page in PAGES:
            for file, anchor in links(page):
                with self.subTest(page=page.name, link=f"{file.name}#{anchor}"):
                    self.assertTrue(file.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(file))

    def test_the_readme_lists_every_page_and_every_picture_is_shown(self) -> None:
        self.assertEqual(set(PAGES[1:]) - {file for file, _ in links(PAGES[0])}, set())
        self.assertEqual(set((ROOT / "docs/images").iterdir()) - {f for page in PAGES for f, _ in links(page)}, set())

    def test_every_path_that_is_named_exists(self) -> None:
        for page in PAGES:
            paths = re.findall(r"`((?:assets|include|src|tests|tools)/[\w./-]*)`", prose(page))
            paths += [f"include/{header}" for header in re.findall(r"`<?(carom/\w+\.h)", prose(page))]
            with self.subTest(page=page.name):
                self.assertEqual([path for path in paths if not (ROOT / path).exists()], [])

    def test_every_identifier_that_is_named_exists(self) -> None:
        sources = [ROOT / "CMakeLists.txt", *(ROOT / "include").rglob("*.h"), *(ROOT / "src").rglob("*.[ch]*")]
        known = set(re.findall(r"(?:carom|CAROM)_\w+", "".join(path.read_text() for path in sources)))
        for page in PAGES:
            named = set(re.findall(r"`((?:carom|CAROM)_\w+)", prose(page)))
            with self.subTest(page=page.name):
                self.assertEqual(named - known - set(re.findall(r"\$\{(\w+)\}", page.read_text())), set())

    def test_every_block_says_what_it_is(self) -> None:
        self.assertEqual([place for place, _ in blocks("")], [])


class SnippetTest(unittest.TestCase):
    """They run in a folder that looks like the top of the repository, with quick_carom.sh for the program."""

    program: str
    compiler: list[str]

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="carom-")))
        (self.folder / "assets").symlink_to(ROOT / "assets")
        (self.folder / "build").mkdir()
        (self.folder / "build/carom").symlink_to(HERE / "quick_carom.sh")
        for _, text in blocks("json", "lua"):
            if named := FILE_NAME.match(text):
                (self.folder / named[1]).write_text(text)

    def run_quietly(self, *command: str, given: str = "") -> str:
        """Returns the output of a command, which must succeed with no warning."""
        paths = {"PATH": f"{self.folder}/build:{os.environ['PATH']}", "REAL_CAROM": self.program}
        result = subprocess.run(command, cwd=self.folder, env=os.environ | paths, input=given, capture_output=True,
                                text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("warning", result.stderr)
        return result.stdout

    def shell(self, script: str) -> str:
        return self.run_quietly("bash", "-euo", "pipefail", "-c", script)

    def run_in_the_yard(self, sections: Any) -> None:
        """Adds them to the example in scene-files.md."""
        yard = json.loads(FILE_NAME.sub("", (self.folder / "yard.json").read_text()))
        (self.folder / "scene.json").write_text(json.dumps(yard | sections))
        self.shell("carom run scene.json --steps 10 --threads 1")

    def test_every_command_runs_and_does_what_the_tour_says(self) -> None:
        for place, script in blocks("sh"):
            with self.subTest(place):
                self.shell(BUILDING.sub("", script))

        # By statics, the gorge's lower chords bear about 12 kN.
        for force, breaks in ((10000, True), (15000, False)):
            report = json.loads((self.folder / f"force-{force}.json").read_text())
            self.assertEqual(any(stick["broken"] for stick in report["sticks"]), breaks)
        for integrator, energy in (("explicit-euler", -1273), ("semi-implicit-euler", -1550.3), ("rk4", -1550.3)):
            *_, last = csv.DictReader((self.folder / f"{integrator}.csv").read_text().splitlines())
            self.assertAlmostEqual(float(last["total energy (J)"]), energy, delta=1)

    def test_output_is_as_it_is_shown(self) -> None:
        for place, text in blocks("console"):
            command, output = text.removeprefix("$ ").split("\n", 1)
            with self.subTest(place):
                self.assertEqual(self.shell(command), output)

    def test_every_scene_section_and_route_loads(self) -> None:
        for place, text in blocks("json"):
            with self.subTest(place):
                (self.folder / "whole.json").write_text(text)
                if text.startswith('"'):
                    self.run_in_the_yard(json.loads(f"{{{text}}}"))
                elif "carom-route" in text:
                    self.run_in_the_yard({"vehicles": [{"position": [5, 1, 0], "route_file": "whole.json"}]})
                else:
                    self.shell("carom run whole.json --steps 10 --threads 1")

    def test_the_lua_outside_the_page_on_scripts_runs(self) -> None:
        for place, text in blocks("lua"):
            if not place.startswith("scripts.md"):  # scene/script/manual runs those
                with self.subTest(place):
                    (self.folder / "script.lua").write_text(text)
                    self.run_in_the_yard({"scripts": ["script.lua"]})

    def test_every_piece_of_c_compiles(self) -> None:
        """As one file. Each fragment becomes a function, and each program's main() gets a name of its own."""
        source = [f'#include "{HERE}/context.h"']
        for i, (place, text) in enumerate(blocks("c")):
            start = '#line {1} "{0}"\n'.format(*place.split(":"))
            if "main(" in text:
                source.append(start + text.replace("main(", f"main_{i}("))
            else:
                source.append(f"int fragment_{i}(void) {{\n{start}{text}return 0;\n}}")
        strict = ["-std=c17", "-Wall", "-Wpedantic", "-Werror", "-Wno-unused-variable", "-Wno-unused-but-set-variable"]
        self.run_quietly(*self.compiler, *strict, f"-I{ROOT}/include", "-fsyntax-only", "-x", "c", "-",
                         given="\n".join(source))


if __name__ == "__main__":
    SnippetTest.program, SnippetTest.compiler = str(Path(sys.argv[1]).resolve()), sys.argv[2:]
    unittest.main(argv=sys.argv[:1])
