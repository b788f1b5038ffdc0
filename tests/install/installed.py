#!/usr/bin/env python3
"""Installs a finished build, static or shared, moves the tree, and uses it as a stranger would.

Usage: installed.py BUILD_FOLDER
"""

import configparser
import re
import sys
import unittest
from pathlib import Path

from hosts import ROOT, HostTest, build, code_blocks, defined_symbols, edit_host, run, write_host

# Water is one of the constants that carom::physics exports, and the scene tells forces apart by their addresses.
SCENE = """{"shapes": {"crate": {"type": "model", "file": "%s", "collider": "box"}},
            "bodies": [{"shape": "crate", "position": [0, 1, 0], "angular_velocity": [1, 2, 3]}],
            "forces": [{"type": "water", "level": 0.5}]}"""


class InstalledTest(HostTest):
    build_folder: Path
    prefix: Path
    carom: Path
    lib: Path
    names: list[str]  # of the libraries that were built
    shared: bool
    scene: Path
    environment: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        # By component, which leaves alone the install_manifest.txt of a real installation.
        for component in ("program", "libraries"):
            run("cmake", "--install", cls.build_folder, "--prefix", cls.folder / "first", "--component", component)
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.carom = cls.prefix / "bin/carom"
        cls.lib = next(cls.prefix.rglob("pkgconfig")).parent
        cls.names = [name for name in ("physics", "scene", "render") if any(cls.lib.glob(f"libcarom_{name}.*"))]
        cls.shared = (cls.lib / "libcarom_physics.so").exists()
        cls.scene = cls.folder / "float.json"
        cls.scene.write_text(SCENE % (cls.prefix / "share/carom/models/crate.glb"))
        cls.environment = {"PKG_CONFIG_PATH": f"{cls.lib}/pkgconfig", "LD_LIBRARY_PATH": str(cls.lib)}

    def host(self, name: str) -> Path:
        write_host(self.folder / name)
        return self.folder / name

    def flags(self, *options: str) -> list[str]:
        return run("pkg-config", *options, f"carom-{self.names[-1]}", env=self.environment).split()

    def every_header(self) -> Path:
        headers = sorted(path.name for path in (self.prefix / "include/carom").iterdir())
        source = self.folder / "everything.c"
        source.write_text("".join(f"#include <carom/{name}>\n" for name in headers) + "int main(void) { return 0; }\n")
        return source

    def test_the_program_finds_the_examples_that_moved_with_it(self) -> None:
        link = self.folder / "link"
        link.symlink_to(self.carom)
        examples = self.prefix / "share/carom"
        self.assertIn(f"Example scenes are in {examples}\n", run(link, "--help", cwd=Path("/")))
        self.assertIn("state_hash", run(link, "run", examples / "walker.json", "--steps", 2, cwd=Path("/")))

    def test_nothing_for_other_programs_names_where_it_was_built_or_installed(self) -> None:
        for path in [*self.lib.glob("cmake/carom/*"), *self.lib.glob("pkgconfig/*")]:
            for place in (ROOT, self.build_folder, self.folder):
                self.assertNotRegex(path.read_text(), rf"(?<![\w}}]){re.escape(str(place))}\b", path.name)

    def test_it_has_a_manual_page_completion_and_a_desktop_entry(self) -> None:
        share = self.prefix / "share"
        self.assertEqual((share / "man/man1/carom.1").read_text(), run(self.carom, "--manual"))
        script = f"source {share}/bash-completion/completions/carom; COMP_WORDS=(carom run --simd = sc) COMP_CWORD=4"
        self.assertEqual(run("bash", "-c", f'{script}; _carom {self.carom}; echo "${{COMPREPLY[@]}}"'), "scalar\n")
        if "render" in self.names:
            entry = configparser.ConfigParser(interpolation=None)
            self.assertTrue(entry.read(share / "applications/carom.desktop"))
            self.assertTrue((share / f"icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg").exists())

    def test_the_examples_build_by_find_package(self) -> None:
        host = self.host("by-cmake")
        build(host, host / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run(host / "build/readme")
        self.check_drop(host / "build/drop")
        self.check_play(host / "build/play", self.carom, self.scene)
        self.assertNotRegex(run("ldd", host / "build/drop"), "assimp|lua|jansson|GL|stdc")

    def test_the_physics_component_looks_for_nothing_else(self) -> None:
        host = self.host("physics-alone")
        edit_host(host, "find_package(carom REQUIRED COMPONENTS physics)", physics_only=True)
        run("cmake", "-S", host, "-B", host / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertNotRegex((host / "build/CMakeCache.txt").read_text(), "assimp|meshopt|jansson|lua|stb_|egl_")

    def test_the_examples_build_by_pkg_config(self) -> None:
        host = self.host("by-pkg-config")
        run("sh", "-ec", code_blocks("docs/embedding.md", "sh")[0], cwd=host, env=self.environment)
        self.check_drop(host / "drop", env=self.environment)
        self.check_play(host / "play", self.carom, self.scene, env=self.environment)

    def test_the_tour_s_program_lands_on_the_same_bits_after_its_rollback(self) -> None:
        (self.folder / "rollback.c").write_text(code_blocks("docs/tour.md", "c")[0])
        command = next(block for block in code_blocks("docs/tour.md", "sh") if "rollback.c" in block)
        first, second = run("sh", "-ec", command, cwd=self.folder, env=self.environment).split()
        self.assertEqual(first, second)

    def test_every_header_and_every_object_fit_in_one_program(self) -> None:
        source, strict = self.every_header(), ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        run("c++", "-x", "c++", "-std=c++17", "-fsyntax-only", *strict, source, *self.flags("--cflags"))
        whole = ["-Wl,--whole-archive", *self.lib.glob("*.a"), "-Wl,--no-whole-archive"]
        run("cc", "-std=c17", *strict, source, "-o", self.folder / "all", *whole, *self.flags("--cflags", "--libs"))

    def test_a_shared_library_exports_what_the_headers_declare_and_no_more(self) -> None:
        if not self.shared:
            self.skipTest("the build is static")
        # The compiler's reading of the headers, to set against the build's own.
        declared = set(re.findall(r"\bcarom_\w+", run("cc", "-E", self.every_header(), *self.flags("--cflags"))))
        for name in self.names:
            public = declared & defined_symbols(self.build_folder / f"libcarom_{name}.a").keys()
            self.assertEqual(defined_symbols(self.lib / f"libcarom_{name}.so").keys(), public)

    def test_a_shared_library_borrows_no_copy_of_what_has_an_identity(self) -> None:
        """A second copy of a function is harmless. One of a variable, or of a constant known by address, is not."""
        if not self.shared:
            self.skipTest("the build is static")
        beneath: set[str] = set()
        for name in self.names:
            self.assertEqual(data_in(self.lib / f"libcarom_{name}.so") & beneath, set(), name)
            beneath |= data_in(self.build_folder / f"libcarom_{name}.a")


def data_in(library: Path) -> set[str]:
    return set(re.findall(r" [bBdDrR] (carom_\w+)", run("nm", "--defined-only", library)))


if __name__ == "__main__":
    InstalledTest.build_folder = Path(sys.argv.pop(1)).resolve()
    unittest.main()
