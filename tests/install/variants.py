#!/usr/bin/env python3
"""The ways to build and install carom that are too slow for CI. Run it as `./dev variants [CLASS...]`.

The builds are unoptimised, and are kept in build-variants for the next run.
"""

import os
import pty
import re
import select
import shutil
import signal
import sys
import unittest
from pathlib import Path

from hosts import ROOT, HostTest, build, edit_host, run, write_host

WORK = ROOT / "build-variants"
QUICKLY = ("-DCMAKE_BUILD_TYPE=None", "-DCAROM_ALL_SIMD=OFF")
PATIENCE = 60  # seconds


def shared_build() -> Path:
    build(ROOT, WORK / "shared", *QUICKLY, "-DBUILD_SHARED_LIBS=ON")
    return WORK / "shared"


def copy_sources(folder: Path) -> None:
    """The working tree as it is, committed or not."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, folder / name)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


class Shared(unittest.TestCase):
    def test_it_passes_all_that_a_static_installation_does(self) -> None:
        run(sys.executable, Path(__file__).with_name("installed.py"), shared_build())


class Desktop(HostTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        run("cmake", "--install", shared_build(), "--prefix", cls.folder, "--component", "program")
        (cls.folder / "my scene.json").touch()

    def test_the_manual_page_and_the_desktop_entry_are_well_formed(self) -> None:
        self.assertEqual(run("sh", "-c", "groff -man -ww -z share/man/man1/carom.1 2>&1", cwd=self.folder), "")
        self.assertEqual(run("desktop-file-validate", self.folder / "share/applications/carom.desktop"), "")

    def check_shell(self, command: list[str], setup: str) -> None:
        child, screen = pty.fork()
        if child == 0:
            os.chdir(self.folder)
            home = {"HOME": str(self.folder), "PATH": f"{self.folder}/bin:/usr/bin:/bin", "TERM": "xterm"}
            os.execvpe(command[0], command, home)
        self.addCleanup(os.waitpid, child, 0)
        self.addCleanup(os.kill, child, signal.SIGKILL)

        def type_and_expect(keys: str, expected: str) -> None:
            os.write(screen, keys.encode())
            shown = b""
            while expected.encode() not in shown:
                self.assertTrue(select.select([screen], [], [], PATIENCE)[0], f"{keys!r} showed {shown!r}")
                shown += os.read(screen, 4096)

        type_and_expect(f"{setup}; printf '<%s>' ready\r", "<ready>")
        for typed, words in [
            ("insp", "<inspect>"),
            ("run --thr", "<run><--threads>"),
            ("run --simd sc", "<run><--simd><scalar>"),
            ("run --simd=sc", "<run><--simd=scalar>"),
            ("render --show aabb,hu", "<render><--show><aabb,hull>"),
            ("run my", "<run><my scene.json>"),
            ("my", "<my scene.json>"),
        ]:
            # Tab finishes the line. Then Ctrl-A goes to its start, to have the words printed instead of run.
            type_and_expect(f"carom {typed}\t\x01printf '<%s>' \r", f"<carom>{words}")

    def test_bash_completes(self) -> None:
        self.check_shell(["bash", "--norc"], "source share/bash-completion/completions/carom")

    def test_zsh_completes(self) -> None:
        self.check_shell(["zsh", "-f"], "fpath+=($PWD/share/zsh/site-functions); autoload compinit; compinit -u -D")

    def test_fish_completes(self) -> None:
        self.check_shell(["fish", "--no-config"], "source share/fish/vendor_completions.d/carom.fish")


class Fetched(HostTest):
    url: str

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        repository = cls.folder / "carom"
        copy_sources(repository)
        run("git", "init", "--initial-branch=main", cwd=repository)
        run("git", "add", ".", cwd=repository)
        run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "--message=Copy", cwd=repository)
        cls.url = f"-DCAROM_URL={repository.as_uri()}"

    def test_the_physics_alone_looks_for_nothing_else_and_leaves_the_build_type(self) -> None:
        host = self.folder / "physics"
        write_host(host)
        edit_host(host, "set(CAROM_PHYSICS_ONLY ON)\ninclude(fetch.cmake)", physics_only=True)
        run("cmake", "-S", host, "-B", host / "build", "-G", "Ninja", self.url)
        cache = (host / "build/CMakeCache.txt").read_text()
        self.assertNotRegex(cache, "assimp|meshopt|jansson|lua|stb_|egl_|CXX_COMPILER:")
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache)

    def test_the_examples_and_a_plug_in_build_static_and_shared_under_fast_maths(self) -> None:
        host = emptied(WORK / "fetched")
        write_host(host)
        plug_in = "add_library(plug_in MODULE play.cpp)\ntarget_link_libraries(plug_in PRIVATE carom::scene)"
        edit_host(host, f"include(fetch.cmake)\n{plug_in}")
        flags = ["-DCMAKE_C_FLAGS=-ffast-math", "-DCMAKE_POSITION_INDEPENDENT_CODE=ON"]
        for shared in (False, True):
            build(host, host / "build", self.url, *QUICKLY, *flags, f"-DBUILD_SHARED_LIBS={shared}")
            self.assertEqual("libcarom_scene" in run("ldd", host / "build/play"), shared)
            self.check_drop(host / "build/drop")
            self.check_play(host / "build/play", shared_build() / "carom", ROOT / "assets/walker.json")


class Headless(unittest.TestCase):
    def test_it_links_no_graphics_reads_models_and_says_what_it_lacks(self) -> None:
        build(ROOT, WORK / "headless", *QUICKLY, "-DCAROM_WINDOW=OFF")
        carom = WORK / "headless/carom"
        self.assertNotRegex(run("ldd", carom), r"lib(E?GL|OpenGL|glfw|X11|wayland)")
        self.assertIn("triangles", run(carom, "inspect", ROOT / "assets/models/cart.glb"))
        with self.assertRaisesRegex(AssertionError, "this build has no window or renderer"):
            run(carom, "render", "-o", WORK / "headless/demo.png")


class Windows(unittest.TestCase):
    def test_the_physics_library_compiles_with_no_warning(self) -> None:
        toolchain = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/mingw.cmake"
        build(ROOT, WORK / "windows", toolchain, QUICKLY[0], "-DCAROM_PHYSICS_ONLY=ON", "-DCAROM_STRICT=ON")

        # Nothing is linked, so look for what Windows lacks even where a header declares it.
        wanted = run("x86_64-w64-mingw32-nm", "--undefined-only", WORK / "windows/libcarom_physics.a")
        self.assertIn("_aligned_malloc", wanted)
        self.assertNotRegex(wanted, r" (aligned_alloc|posix_memalign|open_memstream|sysconf)\b")


class Root:
    """A copy of a minimal Debian. It stays in place after a failure, to be looked into."""

    def __init__(self, name: str) -> None:
        pristine = WORK / "debian"
        if not pristine.exists():
            run("debootstrap", "--variant=minbase", "bookworm", emptied(WORK / "debian.part"))
            (WORK / "debian.part").rename(pristine)
        self.path = emptied(WORK / name)
        run("cp", "--archive", f"{pristine}/.", self.path)
        self.run("apt-get update -qq")

    def run(self, script: str) -> str:
        # Its /proc and its terminals are mounted in a namespace of its own, and so go when the command ends.
        enter = ["unshare", "--mount", "--pid", "--fork", "--kill-child", f"--mount-proc={self.path}/proc", "chroot"]
        clean = ["env", "-i", "HOME=/root", "PATH=/usr/sbin:/usr/bin", "DEBIAN_FRONTEND=noninteractive"]
        return run(*enter, self.path, *clean, "sh", "-ec", f"mount -t devpts devpts /dev/pts\n{script}")

    def install(self, packages: list[str]) -> None:
        self.run(f"apt-get install -qq --no-install-recommends {' '.join(packages)}")


class Bare(unittest.TestCase):
    def packages_for(self, option: str) -> list[str]:
        """From the manual. `./dev` must name them too, or its turn would come in a root that they had helped."""
        row = re.search(rf"`{option}` \| (.*) \|", (ROOT / "docs/installing.md").read_text())
        assert row
        packages = row[1].replace("`", "").split()
        self.assertLessEqual(set(packages), set(re.findall(r"[\w.+-]+", (ROOT / "dev").read_text())))
        return packages

    def check_physics_alone(self, root: Root) -> None:
        root.install(self.packages_for("-DCAROM_PHYSICS_ONLY=ON"))
        write_host(root.path / "host")
        edit_host(root.path / "host", "find_package(carom REQUIRED)", physics_only=True)
        root.run(f"""cmake -S carom -B carom/build -G Ninja {' '.join(QUICKLY)} -DCAROM_PHYSICS_ONLY=ON
                     cmake --build carom/build; cmake --install carom/build --prefix /opt/physics
                     cmake -S host -B host/build -G Ninja -DCMAKE_PREFIX_PATH=/opt/physics
                     cmake --build host/build; host/build/drop""")

    def check_no_graphics(self, root: Root) -> None:
        root.install(self.packages_for("-DCAROM_WINDOW=OFF"))
        self.assertNotRegex(root.run("ldconfig -p"), r"lib(E?GL|OpenGL|glfw|X11|wayland)")
        root.run("""cd carom; cmake -B build -DCAROM_PHYSICS_ONLY=OFF -DCAROM_WINDOW=OFF
                    cmake --build build; cmake --install build --prefix /opt/headless; cd /opt/headless
                    bin/carom run share/carom/walker.json --steps 5; bin/carom inspect share/carom/models/cart.glb""")

    def check_dev(self, root: Root) -> None:
        root.run("""cd carom; sed -i 's/^CAROM_WINDOW:BOOL=OFF/CAROM_WINDOW:BOOL=ON/' build/CMakeCache.txt
                    ./dev run; test -s build/demo.png
                    ./dev package
                    ./dev test -R 'install/|app/(batch|run)|render/command|window/desktop|model/(materials|export/files)'
                    ./dev lint dev src/app/main.c tools/make_scenes.py""")

    def check_packages(self, folder: Path) -> None:
        root = Root("customer")
        for package in folder.glob("*.deb"):
            shutil.copy(package, root.path)
        root.install(["/carom_*.deb"])
        root.run("""carom render --size 64x64 -o demo.png; test -s demo.png
                    carom inspect /usr/share/carom/models/cart.glb; test -s /usr/share/man/man1/carom.1.gz""")
        root.install(["gcc", "libc6-dev", "/libcarom-dev_*.deb"])
        write_host(root.path / "host")
        root.run("cd host; cc drop.c -o drop $(pkg-config --cflags --libs carom-physics); ./drop")
        shutil.rmtree(root.path)

    def test_each_list_of_packages_is_enough(self) -> None:
        root = Root("developer")
        copy_sources(root.path / "carom")
        self.check_physics_alone(root)
        self.check_no_graphics(root)
        self.check_dev(root)
        self.check_packages(root.path / "carom/build")
        shutil.rmtree(root.path)


if __name__ == "__main__":
    unittest.main(verbosity=2)
