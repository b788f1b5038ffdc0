"""Programs that embed carom, taken from the manual, and ways to build them and to look inside libraries."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIND_PACKAGE = re.compile(r"^find_package\(carom.*$", re.MULTILINE)


def run(*command: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """Returns what the command printed, or fails with it."""
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True)
    if result.returncode != 0:
        raise AssertionError(f"{' '.join(words)} gave {result.returncode}:\n{result.stdout[-4000:]}{result.stderr}")
    return result.stdout


def code_blocks(page: str, language: str = r"\w+") -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def readme_example() -> str:
    """Statements with no main() around them are given one."""
    example = code_blocks("README.md", "c")[0]
    if "main(" in example:
        return example
    includes, statements = example.split("\n\n", 1)
    return f"{includes}\nint main(void) {{\n{statements}}}\n"


def write_host(folder: Path) -> None:
    """Writes each block of docs/embedding.md that names a file in its first line, and adds the README's example."""
    folder.mkdir(parents=True, exist_ok=True)
    for block in code_blocks("docs/embedding.md"):
        if named := re.match(r"(?:/\*|//|#) (\w+\.\w+)", block):
            (folder / named[1]).write_text(block)
    (folder / "readme.c").write_text(readme_example())
    with (folder / "CMakeLists.txt").open("a") as project:
        project.write("add_executable(readme readme.c)\ntarget_link_libraries(readme PRIVATE carom::physics)\n")


def edit_host(folder: Path, finding: str, physics_only: bool = False) -> None:
    """Puts `finding` in place of the project's find_package()."""
    project = folder / "CMakeLists.txt"
    lines = FIND_PACKAGE.sub(finding, project.read_text()).splitlines(keepends=True)
    text = "".join(line for line in lines if not (physics_only and "play" in line))
    project.write_text(text.replace("C CXX", "C") if physics_only else text)


def build(source: Path, folder: Path, *options: str) -> None:
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder, "--parallel", os.cpu_count() or 1)


def defined_symbols(path: Path | str) -> dict[str, str]:
    """What a linker can see in a library or an object file, with nm's letter for each. Weak symbols cannot clash."""
    table = "--dynamic" if ".so" in Path(path).suffixes else "--extern-only"
    rows = [line.split() for line in run("nm", "--defined-only", table, path).splitlines()]
    return {row[2]: row[1] for row in rows if len(row) == 3 and row[1] not in "WVu"}


class HostTest(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="carom-"))).resolve()

    def check_drop(self, drop: Path, env: dict[str, str] | None = None) -> None:
        # A second's fall from 10 m. Semi-implicit Euler is ahead by at most g t dt / 2.
        height = float(run(drop, env=env).split()[0])
        self.assertAlmostEqual(height, 10 - 9.81 / 2, delta=9.81 / 120 + 0.01)

    def check_play(self, play: Path, carom: Path, scene: Path, env: dict[str, str] | None = None) -> None:
        report = json.loads(run(carom, "run", scene, "--steps", 60, "--report", "/dev/stdout"))
        self.assertEqual(run(play, scene, env=env).strip(), report["state_hash"])
