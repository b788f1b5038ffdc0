"""The obstacle course. It is a loop, which assets/scripts/obstacle-course.lua walks by the same measures."""

import math
import random

from modelling.course import GATE_HEIGHT, GATE_WIDTH, SLAT_LENGTH, SLAT_THICKNESS, SLAT_WIDTH

from .parts import (BLUE, ORANGE, RED, WHITE, YELLOW, Entry, Vector, Y, Z, body, box, camera, compound, cylinder, floor,
                    joint, part, sphere, static, turn)

GRASS, SAND, SANDSTONE = (0.42, 0.58, 0.31), (0.84, 0.76, 0.58), (0.87, 0.78, 0.64)
TERRACOTTA, TEAL = (0.8, 0.43, 0.3), (0.2, 0.62, 0.62)

WEST, EAST, NORTH, SOUTH = -7.0, 7.0, -11.5, 8.5  # the middle lines of the loop's sides
TERRACE, TOWER = 1.8, 4.5  # heights


def wedge(width: float, length: float, high: float, low: float = 0) -> Entry:
    """It slopes down along +Z from its origin."""
    outline = [(0, 0), (high, 0), (0, length)] + ([(low, length)] if low else [])
    return {"type": "hull", "points": [(side * width / 2, y, z) for side in (-1, 1) for y, z in outline]}


def plinth(name: str, x: float, z: float, height: float) -> list[Entry]:
    """4 m square, with a coping."""
    return [static(name, box(3.8, height - 0.2, 3.8), (x, height / 2 - 0.1, z), color=SANDSTONE),
            static(f"{name} top", box(4, 0.2, 4), (x, height - 0.1, z), color=TERRACOTTA)]


def way_up() -> list[Entry]:
    """Stairs to a terrace, and a lift that is a pillar, so that no one can get under it."""
    steps = [part(box(3, 0.18 * i, 0.3), (0, 0.09 * i, 0.15 - 0.3 * i)) for i in range(1, 11)]
    return [
        static("stairs", compound(*steps), (WEST, 0, 0), color=SANDSTONE),
        *(static(f"{name} stair wall", wedge(0.3, 3.4, TERRACE + 0.5, 0.4), (WEST + x, 0, -3), color=TERRACOTTA)
          for name, x in (("left", -1.65), ("right", 1.65))),
        *plinth("terrace", WEST, -5, TERRACE),
        body("lift", box(2.4, 5, 2.44), (WEST, TERRACE - 2.5, -8.25), type="kinematic", color=YELLOW),
        *plinth("west tower", WEST, NORTH, TOWER),
    ]


def footbridge() -> tuple[list[Entry], list[Entry]]:
    """Hinged slats that start on an arc, between the towers."""
    count, span = 13, EAST - WEST - 4
    low, high = 0.0, 0.5
    for _ in range(50):
        bend = (low + high) / 2
        slopes = [bend * (i - (count - 1) / 2) for i in range(count)]
        low, high = (bend, high) if SLAT_LENGTH * sum(map(math.cos, slopes)) > span else (low, bend)

    names = ["west tower top", *(f"slat {i + 1}" for i in range(count)), "east tower top"]
    x, y = WEST + 2, TOWER - SLAT_THICKNESS / 2
    slats, hinges = [], [joint("hinge", names[0], names[1], (x, y, NORTH), axis=Z)]
    for i, slope in enumerate(slopes):
        run, rise = SLAT_LENGTH * math.cos(slope), SLAT_LENGTH * math.sin(slope)
        slats.append(body(names[i + 1], "slat", (x + run / 2, y + rise / 2, NORTH), rotation=turn(Z, slope), mass=45,
                          linear_damping=1, angular_damping=2, model="models/slat.glb"))
        x, y = x + run, y + rise
        hinges.append(joint("hinge", names[i + 1], names[i + 2], (x, y, NORTH), axis=Z))
    return slats, hinges


def way_down() -> list[Entry]:
    """Two ramps that can be walked, and a red one at 55 degrees that cannot."""
    return [
        *plinth("east tower", EAST, NORTH, TOWER),
        static("long ramp", wedge(3, 6.5, TOWER, TERRACE), (EAST, 0, NORTH + 2), color=TEAL),
        *plinth("landing", EAST, -1, TERRACE),
        static("short ramp", wedge(3, 4, TERRACE), (EAST, 0, 1), color=TEAL),
        static("steep ramp", wedge(3, TERRACE / math.tan(math.radians(55)), TERRACE), (EAST + 2, 0, -1),
               rotation=turn(Y, math.pi / 2), color=RED),
    ]


def pond() -> list[Entry]:
    """With posts to jump along, from the terrace to the landing."""
    rim = compound(*(part(box(9.6, 0.5, 0.3), (0, 0, z)) for z in (-6.15, 6.15)),
                   *(part(box(0.3, 0.5, 12), (x, 0, 0)) for x in (-4.65, 4.65)))
    posts = [(-3.4, -4.6, 1.7), (-1.2, -3.9, 1.45), (1.0, -3.2, 1.7), (3.2, -2.3, 1.55)]
    return [
        static("pond rim", rim, (0, 0.25, -7), color=SANDSTONE),
        static("pond bed", box(9, 0.04, 12), (0, 0.02, -7), color=(0.3, 0.62, 0.72)),
        *(static(f"post {i + 1}", cylinder(0.55, height), (x, height / 2, z), color=(ORANGE, WHITE)[i % 2])
          for i, (x, z, height) in enumerate(posts)),
        body("pond ball", sphere(0.3), (1, 0.55, -7), mass=4, color=RED),
    ]


def home_straight() -> list[Entry]:
    """Crates to push through, and a choice of two gates, of which one is shut by an invisible wall."""
    across = turn(Y, math.pi / 2)
    crates = [(3.2, 0.4 + 0.8 * row, SOUTH + 0.84 * (i - (3 - row) / 2)) for row in range(3) for i in range(4 - row)]
    return [
        *(body(f"crate {i + 1}", "crate", place, mass=12) for i, place in enumerate(crates)),
        static("open gate", "gate", (-2, 0, SOUTH + GATE_WIDTH + 0.4), rotation=across),
        static("false gate", "gate", (-2, 0, SOUTH), rotation=across),
        static("invisible wall", box(0.1, GATE_HEIGHT, GATE_WIDTH), (-2, GATE_HEIGHT / 2, SOUTH), visible=False),
        body("turntable", cylinder(1.8, 0.2), (0, 0.1, 3), type="kinematic", angular_velocity=(0, 0.9, 0), color=BLUE),
        body("beach ball", sphere(0.4), (11, 0.4, 7), mass=2, restitution=0.6, rolling_resistance=0.05, color=YELLOW),
    ]


def paths() -> Entry:
    strips = [part(box(3.4, 0.04, 13.6), (WEST, 0, 6.8)), part(box(3.4, 0.04, 5.2), (EAST, 0, 7.6)),
              part(box(10.6, 0.04, 3.4), (0, 0, SOUTH)), part(box(7, 0.04, 3.4), (-1.8, 0, SOUTH + 3.4))]
    return static("paths", compound(*strips), (0, 0, 0), color=SAND)


def greenery() -> list[Entry]:
    """A hedge across the path, which is only a model, and a wood around the course."""
    chance = random.Random(8)
    hedge = [(WEST + 1.1 * i, 2.6 + 0.2 * (i % 2), 1.05) for i in range(-2, 3)]
    shrubs = [(-11, -4, 1.3), (-10.5, -9, 1), (10.6, -8, 1.3), (11, 3, 1), (-3.8, 0.6, 0.8), (3.9, 0.8, 0.9)]
    angles = [math.pi * (1.04 + 1.04 * i / 17) for i in range(18)]
    trees = [((16 + 4 * (i % 2)) * math.cos(angle), (17 + 5 * (i % 2)) * math.sin(angle) - 2, chance.uniform(1.3, 2))
             for i, angle in enumerate(angles)]
    return [{"file": f"models/{kind}.glb", "position": (x, 0, z), "rotation": turn(Y, i * math.pi / 2), "scale": scale,
             "bounds": "sphere"}
            for kind, places in (("bush", hedge + shrubs), ("tree", trees)) for i, (x, z, scale) in enumerate(places)]


def obstacle_course() -> Entry:
    slats, hinges = footbridge()
    rails = [part(box(SLAT_LENGTH - 0.2, 0.9, 0.06), (0, 0.55, side * 0.47 * SLAT_WIDTH)) for side in (-1, 1)]
    line: Vector = (WEST, 0, 5.5)
    return {
        "shapes": {
            "crate": {"type": "model", "file": "models/crate.glb", "collider": "box", "scale": 0.8},
            "gate": {"type": "model", "file": "models/gate.glb", "collider": "box"},
            "slat": compound(part(box(SLAT_LENGTH, SLAT_THICKNESS, SLAT_WIDTH), (0, 0, 0)), *rails),
        },
        "bodies": [
            floor(2000, GRASS), paths(), static("start gate", "gate", line),
            static("start line", box(GATE_WIDTH, 2, 0.1), (line[0], 1, line[2]), sensor=True, visible=False),
            *way_up(), *slats, *way_down(), *pond(), *home_straight(),
            *(static(f"{name} tower gate", "gate", (x, TOWER, NORTH), rotation=turn(Y, math.pi / 2))
              for name, x in (("west", WEST + 1.8), ("east", EAST - 1.8))),
        ],
        "joints": hinges,
        "characters": [{"name": "you", "position": (WEST - 0.6, 0.02, 9.5), "color": ORANGE},
                       {"name": "pacer", "position": (WEST + 0.7, 0.02, 7), "walk": (0, 0, -2.6), "color": BLUE}],
        "forces": [{"type": "water", "level": 0.38, "region": {"min": (-4.5, 0, -13), "max": (4.5, 1, -1)}}],
        "models": greenery(),
        "scripts": ["scripts/obstacle-course.lua"],
        "camera": camera((-13, 7.5, 19.5), (-1.5, 1.2, 0)),
    }
