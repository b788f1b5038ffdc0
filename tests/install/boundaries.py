#!/usr/bin/env python3
"""Checks what keeps the libraries fit to share a program with others, and fit to port.

Usage: boundaries.py LIBRARY_OR_OBJECT...
"""

import re
import sys
import unittest
from collections import defaultdict
from pathlib import Path

from hosts import ROOT, defined_symbols

BEYOND_POSIX = re.compile(r"_WIN32|__linux__|__APPLE__|_GNU_SOURCE|_DEFAULT_SOURCE|\"/proc/|<linux/|<windows\.h>")


class BoundariesTest(unittest.TestCase):
    owners: dict[str, list[str]] = defaultdict(list)

    def test_no_two_libraries_define_one_symbol(self) -> None:
        """The linker would take the first and say nothing, until something else drew in the second one's object."""
        self.assertIn("carom_world_step", self.owners)
        self.assertEqual({symbol: files for symbol, files in self.owners.items() if len(files) > 1}, {})

    def test_every_symbol_of_a_library_has_the_prefix(self) -> None:
        strays = [name for name, files in self.owners.items() if files[0].endswith(".a") and name[:6] != "carom_"]
        self.assertEqual(strays, [])

    def test_only_src_system_goes_beyond_posix(self) -> None:
        sources = [path for folder in ("include", "src") for path in (ROOT / folder).rglob("*.[ch]*")]
        folders = {str(path.parent.relative_to(ROOT)) for path in sources if BEYOND_POSIX.search(path.read_text())}
        self.assertEqual(folders, {"src/system"})


if __name__ == "__main__":
    for file in sys.argv[1:]:
        for symbol in defined_symbols(file):
            BoundariesTest.owners[symbol].append(Path(file).name)
    unittest.main(argv=sys.argv[:1])
