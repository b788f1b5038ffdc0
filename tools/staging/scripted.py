"""The examples that run the Lua files in assets/scripts."""

import math
from itertools import combinations

from staging.parts import (BLUE, IRON, RED, WHITE, YELLOW, Entry, Vector, X, Z, body, box, camera, compound, cylinder,
                           floor, part, sphere, static, turn)

SIDES = {"left": -1, "right": 1}


def walker_structure() -> Entry:
    """It faces +X. Its body is three pyramids that point down, and each foot hangs on two hips and the keel."""
    places: dict[str, Vector] = {}
    bones: set[tuple[str, str]] = set()
    muscles: list[tuple[str, str]] = []
    for bay in (1, 2, 3):
        x, keel = 0.9 * (bay - 2), f"keel {bay}"
        hips = {f"{side} hip {bay + i}": (x + 0.9 * (i - 0.5), 1.05, 0.45 * z) for side, z in SIDES.items()
                for i in (0, 1)}
        places.update(hips)
        places[keel] = (x, 0.6, 0)
        bones |= set(combinations([*hips, keel], 2))
        if bay > 1:
            bones.add((f"keel {bay - 1}", keel))
        for side, z in SIDES.items():
            foot = f"{side} foot {bay}"
            places[foot] = (x, 0.07, 0.9 * z)
            muscles += [(anchor, foot) for anchor in (f"{side} hip {bay}", f"{side} hip {bay + 1}", keel)]
    return {
        "format": "carom-structure",
        "particles": [{"name": name, "position": place, "radius": 0.07, "friction": 1.2}
                      for name, place in places.items()],
        "sticks": [*({"a": a, "b": b, "radius": 0.03, "ghost": True} for a, b in sorted(bones)),
                   *({"a": a, "b": b, "radius": 0.04, "compliance": 2e-5, "damping": 100} for a, b in muscles)],
        "scripts": ["../scripts/walker.lua"],
    }


def walker() -> Entry:
    beacons = (((5, -1), RED), ((-1, -7), YELLOW), ((-6, 1), BLUE))
    return {
        "shapes": {"beacon": compound(part(cylinder(0.04, 1.2), (0, -0.4, 0)), part(sphere(0.2), (0, 0.35, 0)))},
        "bodies": [floor(400, (0.62, 0.58, 0.5)),
                   *(static(f"beacon {i + 1}", "beacon", (x, 1, z), color=color)
                     for i, ((x, z), color) in enumerate(beacons))],
        "structures": [{"name": "walker", "file": "structures/walker.json", "position": (-2, 0, 1)}],
        "camera": camera((2, 4, 8.5), (0, 0.4, -1)),
    }


def scripted_crates(script: str, places: dict[str, tuple[Vector, Vector]]) -> Entry:
    """Each crate is a model on a box of particles, with a script of its own."""
    return {
        "structures": [{"name": name, "builder": "box", "size": (0.9, 0.9, 0.9), "radius": 0.05, "mass": 27,
                        "position": position, "rotation": rotation}
                       for name, (position, rotation) in places.items()],
        "skins": [{"model": "models/crate.glb", "structure": name, "position": position, "rotation": rotation}
                  for name, (position, rotation) in places.items()],
        "scripts": [{"file": f"scripts/{script}.lua", "scope": name} for name in places],
    }


def denting_crate() -> Entry:
    on_a_corner = turn((math.sqrt(0.5), 0, math.sqrt(0.5)), 0.9)
    return {
        "bodies": [floor(400), body("cannonball", sphere(0.3), (-7, 1.45, -0.6), velocity=(14, 0, 0), mass=10,
                                    rolling_resistance=0.1, color=IRON)],
        **scripted_crates("dent", {"target": ((-1.6, 0.5, -1), turn(X, 0)), "dropped": ((1.4, 3.6, 0.6), on_a_corner)}),
        "camera": camera((-0.8, 2.5, 6.4), (0.2, 1.9, 0)),
    }


def exploding_crate() -> Entry:
    wall = [(1.05 * (i - 2.5 + row / 2), 0.25 + 0.5 * row, -2) for row in range(4) for i in range(6 - row)]
    return {
        "shapes": {"plank": box(0.8, 0.04, 0.16), "block": box(1, 0.5, 0.4)},
        "bodies": [floor(400),
                   *(body(f"block {i + 1}", "block", place, mass=12, color=WHITE) for i, place in enumerate(wall))],
        **scripted_crates("explode", {"dropped": ((0, 5, 0), turn(Z, 0.4)),
                                      "bystander": ((-3.4, 0.5, 0.8), turn(X, 0))}),
        "camera": camera((2.5, 3.2, 9.5), (0, 1.8, 0)),
    }
