"""Scenes to drive in."""

import math
import random
from typing import NamedTuple

from modelling.track import BRIDGE_ENDS, BRIDGE_HEIGHT, HALF_WIDTH, center_line, distance_to_road, land_height

from .parts import (BLUE, GREEN, IRON, ORANGE, RED, STEEL, WHITE, WOOD, YELLOW, Entry, Vector, X,
                    body, box, camera, compound, cylinder, floor, joint, part, static, turn)

PANELS = 10


class Bridge(NamedTuple):
    shapes: Entry
    bodies: list[Entry]
    joints: list[Entry]


def track_bridge() -> Bridge:
    """Timber panels, bolted to each other and to the piers. The bolts bear the cars, but not a bomb."""
    start, end = BRIDGE_ENDS
    pitch = (start - end) / PANELS
    rails = [part(box(0.15, 0.15, pitch - 0.04), (side * (HALF_WIDTH - 0.1), 0.9, 0)) for side in (-1, 1)]
    posts = [part(box(0.15, 0.7, 0.15), (side * (HALF_WIDTH - 0.1), 0.48, 0)) for side in (-1, 1)]
    names = ["near pier", *(f"panel {i + 1}" for i in range(PANELS)), "far pier"]
    return Bridge(
        shapes={"panel": compound(part(box(2 * HALF_WIDTH, 0.3, pitch - 0.04), (0, 0, 0)), *rails, *posts),
                "pier": box(2 * HALF_WIDTH + 2, 8, 3)},
        bodies=[
            static(names[0], "pier", (0, BRIDGE_HEIGHT - 4.005, start + 1.5)),
            static(names[-1], "pier", (0, BRIDGE_HEIGHT - 4.005, end - 1.5)),
            *(body(name, "panel", (0, BRIDGE_HEIGHT - 0.15, start - pitch * (i + 0.5)), mass=800, friction=1,
                   color=tuple(channel * (1.1 + 0.2 * (i % 2)) for channel in WOOD))
              for i, name in enumerate(names[1:-1])),
        ],
        joints=[joint("fixed", names[i], names[i + 1], (0, BRIDGE_HEIGHT - 0.15, start - pitch * i),
                      break_force=200_000) for i in range(PANELS + 1)],
    )


def track_trees() -> list[Entry]:
    chance = random.Random(4)
    places = [(chance.uniform(-45, 165), chance.uniform(-195, 110)) for _ in range(90)]
    return [{"file": "models/tree.glb", "position": (x, land_height(x, z) - 0.3, z), "scale": chance.uniform(1.6, 2.4),
             "bounds": "sphere"}
            for x, z in places if 13 < distance_to_road(x, z) < 32 and land_height(x, z) > 1]


def race_track() -> Entry:
    bridge = track_bridge()
    route = [tuple(round(coordinate, 2) for coordinate in point) for point in center_line()[::4]]
    gantry = compound(*(part(cylinder(0.25, 7), (side * (HALF_WIDTH + 2.5), 2.5, 0)) for side in (-1, 1)),
                      part(box(2 * HALF_WIDTH + 6, 1, 0.4), (0, 6, 0)))
    grid: list[tuple[str, float, Vector, Entry]] = [
        ("Amber", 2.5, YELLOW, {"cruise_speed": 22}), ("Moss", -2.5, GREEN, {"cruise_speed": 25}),
        ("Sky", 2.5, BLUE, {"cruise_speed": 28}), ("You", -5.8, RED, {"driver": False, "brake": True}),
    ]
    return {
        "shapes": {"track": {"type": "model", "file": "models/race_track.glb", "collider": "mesh"}, "gantry": gantry,
                   **bridge.shapes},
        "bodies": [static("track", "track", (0, 0, 0), friction=0.9),
                   static("gantry", "gantry", route[0], color=WHITE), *bridge.bodies],
        "joints": bridge.joints,
        "vehicles": [{"name": name, "position": (x, BRIDGE_HEIGHT + 0.6, 7.0 + 5 * i), "color": color, **more,
                      "waypoint_radius": 6, "route": route} for i, (name, x, color, more) in enumerate(grid)],
        "models": track_trees(),
        "camera": camera((-11, 6, 33), (0, 2, 10)),
    }


def hover_car() -> Entry:
    """A particle box that a script holds up and steers, by forces on its corners."""
    ramp: Vector = (0, 0.3, -14)
    cones = [(9 * math.cos(math.tau * i / 8), 9 * math.sin(math.tau * i / 8) - 2) for i in range(8)]
    walls = [part(box(size_x, 2, size_z), (x, 1, z))
             for size_x, size_z, x, z in ((61, 1, 0, -30), (61, 1, 0, 14), (1, 44, -30, -8), (1, 44, 30, -8))]
    return {
        "shapes": {"bollard": cylinder(0.3, 1.2)},
        "bodies": [
            floor(80),
            static("walls", compound(*walls), (0, 0, 0), color=STEEL),
            static("ramp", box(6, 0.4, 7), ramp, rotation=turn(X, 0.16), color=IRON),
            *(body(f"bollard {i + 1}", "bollard", (x, 0.6, z), mass=3, color=ORANGE)
              for i, (x, z) in enumerate(cones) if abs(x) > 1),
        ],
        "structures": [{"builder": "box", "name": "hover", "position": (0, 1.2, 4), "size": (1.8, 0.6, 3)}],
        "scripts": [{"file": "scripts/hover-car.lua", "scope": "hover"}],
        "camera": camera((0, 15, 22), (0, 0, -5)),
    }
