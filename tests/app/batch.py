#!/usr/bin/env python3
"""The program among shells, terminals, signals and other copies of itself.

Usage: batch.py PATH_TO_CAROM. Every wait is for a condition, so a slow machine only makes it take longer.
"""

import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PATIENCE = 60  # seconds
FOR_EVER = ["run", "drop.json", "--steps", "4000000000", "--threads", "1"]
DROP = {
    "world": {"integrator": "verlet", "timestep": 0.01, "gravity": [0, 0, 0]},
    "bodies": [{"name": "ball", "shape": {"type": "sphere", "radius": 1}, "angular_velocity": [1, 0, 0]}],
}


class BatchTest(unittest.TestCase):
    program: str

    def setUp(self) -> None:
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        Path("drop.json").write_text(json.dumps(DROP))

    def carom(self, *arguments: str) -> str:
        return subprocess.run([self.program, *arguments], capture_output=True, text=True, check=True).stdout

    def start_on_terminal(self, *arguments: str) -> tuple[subprocess.Popen[bytes], int]:
        """Returns once it has drawn its progress, and so is well into its work."""
        screen, terminal = pty.openpty()
        process = subprocess.Popen([self.program, *arguments], stderr=terminal, env=os.environ | {"TERM": "xterm"})
        os.close(terminal)
        self.addCleanup(os.close, screen)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.assertRegex(self.read_until(screen, "%"), r"^\r\w+ \[[#-]{20}\] +\d+%")
        return process, screen

    def read_until(self, screen: int, ending: str) -> str:
        text = ""
        while ending not in text:
            self.assertTrue(select.select([screen], [], [], PATIENCE)[0], text)
            text += os.read(screen, 4096).decode()
        return text

    def test_an_interruption_wipes_the_progress_and_leaves_whole_files(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            Path("end.json").write_text("old")
            outputs = ["--report", "report.json", "--trace", "trace.csv", "--save", "end.json"]
            process, screen = self.start_on_terminal(*FOR_EVER, *outputs)
            process.send_signal(number)
            self.assertIn("\r\033[Kcarom: drop.json: interrupted", self.read_until(screen, "\n"))
            self.assertEqual(process.wait(PATIENCE), 1)

            steps = json.loads(Path("report.json").read_text())["steps"]
            rows = Path("trace.csv").read_text().splitlines()
            self.assertEqual(len(rows), steps + 2)  # the header and step 0
            self.assertEqual(rows[-1].count(","), rows[0].count(","))
            self.assertEqual(Path("end.json").read_text(), "old")
            self.assertEqual(sorted(os.listdir()), ["drop.json", "end.json", "report.json", "trace.csv"])

    def test_a_kill_leaves_the_old_file_and_no_draft(self) -> None:
        try:
            os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            self.skipTest("this file system has no unnamed files")
        Path("trace.csv").write_text("old")
        process, _ = self.start_on_terminal(*FOR_EVER, "--trace", "trace.csv")
        process.kill()
        process.wait()
        self.assertEqual(sorted(os.listdir()), ["drop.json", "trace.csv"])
        self.assertEqual(Path("trace.csv").read_text(), "old")

    def test_copies_side_by_side_keep_their_own_results_and_share_a_file_whole(self) -> None:
        gravities = range(1, 9)
        copies = [
            subprocess.Popen([self.program, "run", "drop.json", "--steps=100", f"--set=world.gravity=0,-{gravity},0",
                              f"--report={gravity}.json", "--trace=shared.csv"], stderr=subprocess.PIPE)
            for gravity in gravities
        ]
        for gravity, copy in zip(gravities, copies):
            self.assertEqual((copy.communicate()[1], copy.returncode), (b"", 0))
            height = json.loads(Path(f"{gravity}.json").read_text())["bodies"][0]["position"][1]
            self.assertAlmostEqual(height, -gravity / 2, delta=1e-3)

        header, *rows = [row.split(",") for row in Path("shared.csv").read_text().splitlines()]
        speeds = [float(row[header.index("vy")]) for row in rows]
        self.assertEqual(len(speeds), 101)
        for step, speed in enumerate(speeds):
            self.assertAlmostEqual(speed, speeds[-1] * step / 100, delta=1e-3)  # one copy's fall from start to end
        self.assertEqual(len(os.listdir()), len(gravities) + 2)

    def complete(self, *words: str) -> list[str]:
        return [line.split("\t")[0] for line in self.carom("--complete", *words).splitlines()]

    def test_completion_and_the_manual_page_have_every_option_that_the_help_has(self) -> None:
        commands = re.findall(r"^  carom ([a-z]+)", self.carom("--help"), re.MULTILINE)
        self.assertEqual(self.complete(""), [*commands, ":files"])
        manual = re.sub(r"\\f.|\\", "", self.carom("--manual"))
        for command, title in [*zip(commands, commands), ("drop.json", "[FILE]")]:
            options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.carom(command, "--help"), re.MULTILINE)
            self.assertEqual(self.complete(command, "--"), options)
            section = manual.split(f".SS carom {title}\n")[1].split("\n.S")[0]
            self.assertEqual([*re.findall(r"^\.TP\n(?:-\w, )?(--[\w-]+)", section, re.MULTILINE), "--help"], options)

    def test_completion_knows_what_each_option_takes(self) -> None:
        self.assertEqual(self.complete("run", "--simd", "a"), ["auto", "avx2", "avx512"])
        self.assertEqual(self.complete("inspect", "--up", "-"), ["-x", "-y", "-z"])
        self.assertEqual(self.complete("bench", "--scenes", "gas,ro"), ["gas,rocks"])
        self.assertEqual(self.complete("collider", "-o", ""), [":files"])
        self.assertEqual(self.complete("run", "--", "-"), [":files"])
        for option in ("--steps", "--threads", "--set"):
            self.assertEqual(self.complete("run", option, ""), [])


if __name__ == "__main__":
    BatchTest.program = str(Path(sys.argv.pop(1)).resolve())
    unittest.main()
