"""The example scenes for the vortex and for water."""

import math

from .parts import (RED, STONE, WOOD, Entry, X, Z, body, box, camera, compound, cylinder, floor, part, sphere,
                    static, turn)


def vortex() -> Entry:
    """Stacks of crates in three rings."""
    stacks = [(distance, math.tau * (i + distance / 9) / count, levels)
              for distance, count, levels in ((2.4, 4, 5), (4.6, 9, 4), (6.4, 10, 2)) for i in range(count)]
    places = [(distance * math.cos(angle), 0.4 + 0.8 * level, distance * math.sin(angle))
              for distance, angle, levels in stacks for level in range(levels)]
    return {
        "shapes": {"crate": {"type": "model", "file": "models/crate.glb", "collider": "box", "scale": 0.8}},
        "bodies": [floor(400, (0.62, 0.56, 0.42)),
                   *(body(f"crate {i + 1}", "crate", place, mass=15) for i, place in enumerate(places))],
        "forces": [{"type": "vortex", "radius": 9, "height": 14, "lift": 10}],
        "camera": camera((4, 6, 21), (0, 5.5, 0)),
    }


def raft() -> Entry:
    lying, across = turn(X, math.pi / 2), turn(Z, math.pi / 2)
    logs = [part("log", (0.4 * (i - 3), 0, 0), rotation=lying) for i in range(7)]
    beams = [part(box(2.9, 0.08, 0.2), (0, 0.24, z)) for z in (-1.2, 1.2)]
    return {
        "shapes": {
            "log": cylinder(0.2, 3.4),
            "raft": compound(*logs, *beams),
            "crate": {"type": "model", "file": "models/crate.glb", "collider": "box", "scale": 0.7},
        },
        "bodies": [
            static("bed", box(400, 1, 400), (0, -3, 0), color=(0.66, 0.6, 0.45)),
            body("loaded raft", "raft", (-2.5, 0.3, 0), density=420, color=WOOD),
            *(body(f"crate {i + 1}", "crate", place, mass=60)
              for i, place in enumerate(((-3, 1.5, -0.4), (-2.1, 2.2, 0.4), (-2.9, 3.2, 0.5)))),
            body("tilted raft", "raft", (2.6, 3, -1), rotation=turn(Z, 1.25), density=420, color=WOOD),
            body("log 1", "log", (0.2, 3, -4), rotation=turn(Z, 0.3), density=600, color=WOOD),
            body("log 2", "log", (-4, 1, -4), rotation=across, density=600, color=WOOD),
            body("beach ball", sphere(0.35), (0.4, -2, 3), mass=0.3, color=RED),
            body("stone", sphere(0.3), (2.5, 4, 3), density=2600, color=STONE),
        ],
        "forces": [{"type": "water", "level": 0, "current": (0.12, 0, 0)}],
        "camera": camera((3, 4.5, 11), (0.5, 0.3, 0)),
    }
