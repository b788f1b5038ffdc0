"""A little of everything in one world. It is the picture in the README."""

import math

from modelling.structures import FLAG_HEIGHT, FLAG_WIDTH, PONTOONS

from .parts import BLUE, ORANGE, RED, WHITE, YELLOW, Entry, X, Y, body, camera, cylinder, joined, sphere, static, turn
from .structures import PONTOON_ROAD as ROAD, PONTOON_WATER, pontoon_bridge


def flagpole(x: float, z: float) -> Entry:
    hoist = (x + 0.08, ROAD + 5.8, z)
    return {
        "bodies": [static("pole", cylinder(0.05, 6), (x, ROAD + 3, z), color=WHITE, mask=0),
                   static("finial", sphere(0.1), (x, ROAD + 6.08, z), color=YELLOW, mask=0)],
        "structures": [{"name": "flag", "builder": "cloth", "position": hoist, "across": (FLAG_WIDTH, 0, 0),
                        "down": (0, -FLAG_HEIGHT, 0), "columns": 14, "rows": 10, "mass": 0.6, "pin": {"start": True}}],
        "skins": [{"model": "models/flag.glb", "position": hoist, "structure": "flag"}],
        "forces": [{"type": "wind", "velocity": (8, 0, -1.5), "gusts": 0.4,
                    "region": {"min": (x - 4, ROAD + 2, z - 4), "max": (x + 4, ROAD + 8, z + 4)}}],
    }


def bombed_crates(x: float, z: float) -> Entry:
    places = [(x, ROAD + row + 0.5, z + 1.06 * (i - (5 - row) / 2)) for row in range(6) for i in range(6 - row)]
    return {
        "bodies": [body(f"crate {i + 1}", "crate", place, mass=60) for i, place in enumerate(places)],
        "forces": [{"type": "bomb", "position": (x - 0.9, ROAD + 1.6, z + 0.3), "radius": 9, "impulse": 1500, "fuse": 2}],
    }


def flotsam() -> Entry:
    crates = [body(f"floating crate {i + 1}", "crate", (x, PONTOON_WATER + 0.2, z), rotation=turn(Y, 0.6 + i), mass=200)
              for i, (x, z) in enumerate(((-4.5, 5.5), (-2.6, 6.8)))]
    return {"bodies": [*crates, body("ball", sphere(0.45), (-1.2, PONTOON_WATER + 0.3, 4.4), rotation=turn(X, 0.7), mass=60,
                                     color=ORANGE)]}


def crossing() -> Entry:
    """A car and a runner cross a pontoon bridge, as a bomb goes off behind them."""
    bank = PONTOONS.station(0)
    trees = ((-24, -4), (-27, -20), (-20, -27), (-13, -24), (-31, 6), (-36, -11), (-12, -40), (-22, -44))
    return joined(pontoon_bridge(), flagpole(bank - 1, 3.2), bombed_crates(bank - 1.5, -9), flotsam(), {
        "shapes": {"crate": {"type": "model", "file": "models/crate.glb", "collider": "box"}},
        "models": [{"file": "models/tree.glb", "position": (x, ROAD, z), "rotation": turn(Y, i), "scale": 1.5}
                   for i, (x, z) in enumerate(trees)],
        "vehicles": [{"name": "car", "position": (bank - 2.5, ROAD + 0.6, 0), "rotation": turn(Y, -math.pi / 2),
                      "velocity": (5, 0, 0), "throttle": 0.1, "mass": 800, "color": RED}],
        "characters": [{"name": "runner", "position": (-5, ROAD + 0.05, 0), "walk": (4.5, 0, 0), "color": BLUE}],
        "camera": camera((8, ROAD + 2.7, 6.2), (-2, ROAD + 1.2, -2.2)),
    })
