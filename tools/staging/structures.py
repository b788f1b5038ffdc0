"""Structures of particles and sticks, with models mapped onto them."""

import math
from itertools import pairwise

from modelling.structures import FLAG_HEIGHT, FLAG_WIDTH, FLOAT_RADIUS, PONTOONS, TRUSS, Span

from .parts import (BLUE, IRON, RED, WHITE, WOOD, YELLOW, Entry, Vector, X, Y, Z, body, box, camera, compound, cylinder,
                    floor, joined, joint, part, sphere, static, turn)

SIDES = {"left": -1, "right": 1}
GRASS, ROCK = (0.47, 0.58, 0.36), (0.68, 0.63, 0.55)
BANK_LENGTH, BANK_WIDTH = 100, 400
BOARD = 0.04  # thick. Boards lie on a deck's particles, and reach up to its road.
PONTOON_WATER = 2.5
PONTOON_ROAD = PONTOON_WATER + PONTOONS.depth + PONTOONS.road


def stick(a: str, b: str, **more: object) -> Entry:
    return {"a": a, "b": b, **more}


def skin(model: str, position: Vector, particles: list[Entry]) -> Entry:
    return {"model": f"models/{model}.glb", "position": position, "particles": [entry["name"] for entry in particles]}


def deck_particles(span: Span, height: float, mass: float) -> list[Entry]:
    return [{"name": f"{name} {i}", "position": (span.station(i), height, side * span.width / 2), "mass": mass,
             "radius": span.road - BOARD, **({"pinned": True} if i in (0, span.bays) else {})}
            for i in range(span.bays + 1) for name, side in SIDES.items()]


def ladder(left: str, right: str, stations: range, **more: object) -> list[Entry]:
    """Two rails, with rungs and a zigzag of braces between them."""
    rails = [stick(f"{side} {i}", f"{side} {j}", **more) for i, j in pairwise(stations) for side in (left, right)]
    rungs = [stick(f"{left} {i}", f"{right} {i}", **more) for i in stations]
    braces = [stick(f"{(left, right)[i % 2]} {i}", f"{(right, left)[i % 2]} {j}", **more)
              for i, j in pairwise(stations)]
    return rails + rungs + braces


def boards(span: Span, road: float) -> Entry:
    """A skin stops nothing, so an unseen board with railings lies on each bay, where the skin shows them.

    They are hinged in two chains, one from each bank, which bear no load and part in the middle if the bridge does.
    """
    level, length, half = road - BOARD / 2, span.bay - 0.02, span.bays // 2
    railings = [part(box(length, 1, 0.09), (0, 0.5, side * span.railing)) for side in SIDES.values()]
    names = [f"board {i + 1}" for i in range(span.bays)]
    links = [*pairwise(["west turf", *names[:half]]), None, *pairwise([*names[half:], "east turf"])]
    return {
        "shapes": {"board": compound(part(box(length, BOARD, 2 * span.railing), (0, 0, 0)), *railings)},
        "bodies": [body(name, "board", (span.station(i + 0.5), level, 0), mass=40, visible=False)
                   for i, name in enumerate(names)],
        "joints": [joint("hinge", *link, (span.station(i), level, 0), axis=Z) for i, link in enumerate(links) if link],
    }


def river(span: Span, road: float) -> Entry:
    """Two banks whose tops are level with a road, a bed at y = 0, and trees."""
    edge = span.station(span.bays) + span.road - BOARD + 0.01
    middle = edge + BANK_LENGTH / 2
    banks = [static(f"{name} {layer}", box(BANK_LENGTH, thickness, BANK_WIDTH), (side * middle, top - thickness / 2, 0),
                    color=color)
             for name, side in (("west", -1), ("east", 1))
             for layer, thickness, top, color in (("turf", 0.3, road, GRASS), ("cliff", road - 0.3, road - 0.3, ROCK))]
    places = [("tree", -13, -6), ("tree", -17, -13), ("tree", 12.5, -7), ("tree", 16, -14), ("bush", -11, 4.5),
              ("bush", 11, 4), ("bush", -10.8, -3.8), ("bush", 10.6, -11)]
    return {
        "bodies": [static("river bed", box(2 * edge, 1, BANK_WIDTH), (0, -0.5, 0), color=ROCK), *banks,
                   static("buffer", box(0.5, 0.9, 4), (edge + 12, road + 0.45, 0), color=WOOD)],
        "models": [{"file": f"models/{kind}.glb", "position": (x, road, z), "rotation": turn(Y, i * math.pi / 2)}
                   for i, (kind, x, z) in enumerate(places)],
    }


def roller(name: str, radius: float, x: float, road: float, speed: float, **more: object) -> Entry:
    """Long enough to ride on both rails of a deck."""
    return body(name, cylinder(radius, 3), (x, road + radius, 0), rotation=turn(X, math.pi / 2), velocity=(speed, 0, 0),
                angular_velocity=(0, 0, -speed / radius), **more)


def travellers(car_x: float, road: float) -> Entry:
    """They wait on the west bank, clear of the rollers. Without them, the user would drop into the river."""
    return {
        "vehicles": [{"name": "car", "position": (car_x, road + 0.6, 0), "rotation": turn(Y, -math.pi / 2),
                      "brake": True, "color": RED}],
        "characters": [{"name": "walker", "position": (-11, road, -2.4), "facing": X, "color": BLUE}],
    }


def breaking_bridge() -> Entry:
    """It bears a log or a car, but not the iron roller. The lower chords are the weak part."""
    height, strength = 6, {"break_force": 90000}
    road = height + TRUSS.road
    particles = deck_particles(TRUSS, height, 40) + [
        {"name": f"lower {name} {i}",
         "position": (TRUSS.station(i + 0.5), height - TRUSS.depth, side * TRUSS.width / 2),
         "mass": 40, "radius": 0.1}
        for i in range(TRUSS.bays) for name, side in SIDES.items()]
    webs = [stick(f"lower {name} {i}", f"{name} {j}", **strength)
            for i in range(TRUSS.bays) for j in (i, i + 1) for name in SIDES]
    portals = [stick("left 0", "lower right 0", **strength),
               stick(f"right {TRUSS.bays}", f"lower left {TRUSS.bays - 1}", **strength)]
    loads = (roller("log", 0.4, -10.5, road, 5, mass=400, color=WOOD),
             roller("iron roller", 0.8, -19, road, 4, mass=4000, color=IRON))
    return joined(river(TRUSS, road), boards(TRUSS, road), travellers(-23, road), {"bodies": list(loads)}) | {
        "particles": particles,
        "sticks": [*ladder("left", "right", range(TRUSS.bays + 1), **strength),
                   *ladder("lower left", "lower right", range(TRUSS.bays), break_force=30000), *webs, *portals],
        "skins": [skin("bridge", (0, height, 0), particles)],
        "forces": [{"type": "water", "level": 1.2}],
        "camera": camera((4, 9.5, 18), (-1, 4.6, 0)),
    }


def pontoon_bridge() -> Entry:
    """Its floats are large particles."""
    height, stations = PONTOON_WATER + PONTOONS.depth, range(1, PONTOONS.bays)
    particles = deck_particles(PONTOONS, height, 70) + [
        {"name": f"{name} float {i}", "mass": 190, "radius": FLOAT_RADIUS, "mask": 0,
         "position": (PONTOONS.station(i), height - PONTOONS.depth, side * PONTOONS.width / 2)}
        for i in stations for name, side in SIDES.items()]
    frames = [stick(f"{a} float {i}", f"{b} {i}", ghost=True) for i in stations for a in SIDES for b in SIDES]
    stays = [stick(f"{name} float {i}", f"{name} {j}", ghost=True, compliance=2e-5, damping=500)
             for i in stations for j in (i - 1, i + 1) for name in SIDES]
    return joined(river(PONTOONS, PONTOON_ROAD), boards(PONTOONS, PONTOON_ROAD)) | {
        "particles": particles,
        "sticks": [*ladder("left", "right", range(PONTOONS.bays + 1), compliance=4e-6, damping=500), *frames, *stays],
        "skins": [skin("pontoons", (0, height, 0), particles)],
        "forces": [{"type": "water", "level": PONTOON_WATER}],
    }


def floating_bridge() -> Entry:
    """It dips under a roller, and rises again behind it."""
    return joined(pontoon_bridge(), travellers(-14.5, PONTOON_ROAD), {
        "bodies": [roller("roller", 0.7, -11, PONTOON_ROAD, 3, mass=800, color=IRON)],
        "forces": [{"type": "push", "on": "roller", "force": (600, 0, 0)}],
        "camera": camera((5, 6.4, 14), (-0.5, 3, 0)),
    })


def flag() -> Entry:
    hoist = (0.08, 5.8, 0)
    pole = compound(part(cylinder(0.05, 6), (0, 3, 0)), part(cylinder(0.3, 0.2), (0, 0.1, 0)))
    return {
        "bodies": [floor(400, GRASS), static("pole", pole, (0, 0, 0), color=WHITE, mask=0),
                   static("finial", sphere(0.1), (0, 6.08, 0), color=YELLOW, mask=0)],
        "structures": [{"name": "flag", "builder": "cloth", "position": hoist, "across": (FLAG_WIDTH, 0, 0),
                        "down": (0, -FLAG_HEIGHT, 0), "columns": 22, "rows": 15, "mass": 0.6, "pin": {"start": True}}],
        "skins": [{"model": "models/flag.glb", "position": hoist, "structure": "flag"}],
        "forces": [{"type": "wind", "velocity": (8, 0, -1.5), "gusts": 0.4}],
        "models": [{"file": "models/tree.glb", "position": (x, 0, z)} for x, z in ((-7, -14), (5, -18), (11, -13))],
        "camera": camera((2.2, 4, 6), (1.1, 4.4, 0)),
    }
