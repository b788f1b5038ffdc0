"""Examples of rigid bodies, joints and forces."""

import colorsys
import math

from .parts import (BLUE, GREEN, IRON, ORANGE, PURPLE, RED, STEEL, WHITE, WOOD, YELLOW, Entry, Vector, X, Y, Z,
                    body, box, camera, capsule, compound, cylinder, floor, joint, part, sphere, static, turn)


def magnets() -> Entry:
    """Red and blue balls carry opposite charges. Like ones scatter, and unlike ones snap together."""
    balls = []
    for i in range(16):
        radius, angle = 0.8 * math.sqrt(i + 0.5), 2.4 * i  # as a sunflower packs its seeds
        name, charge, color = ("positive", 1, RED) if i % 2 else ("negative", -1, BLUE)
        balls.append(body(f"{name} {i // 2 + 1}", "ball", (radius * math.cos(angle), 0.25, radius * math.sin(angle)),
                          mass=1, charge=charge, rolling_resistance=0.01, color=color))
    rim = compound(*(part(box(8.4, 0.5, 0.2), (0, 0, z)) for z in (-4.1, 4.1)),
                   *(part(box(0.2, 0.5, 8), (x, 0, 0)) for x in (-4.1, 4.1)))
    return {
        "shapes": {"ball": sphere(0.25), "rim": rim},
        "bodies": [floor(30), static("rim", "rim", (0, 0.25, 0), color=WOOD), *balls],
        "forces": [{"type": "magnetic", "strength": 2}],
        "camera": camera((0, 7, 8.5), (0, 0, 0.6)),
    }


def orbit(integrator: str) -> Entry:
    """A planet on Kepler's ellipse. The beads mark the exact path, and collide with nothing."""
    axis, eccentricity, period, height = 5, 0.4, 6, 1
    strength = 4 * math.pi**2 * axis**3 / period**2
    nearest = axis * (1 - eccentricity)
    speed = math.sqrt(strength * (1 + eccentricity) / nearest)
    minor_axis = axis * math.sqrt(1 - eccentricity**2)
    beads = [part("bead", (axis * (math.cos(angle) - eccentricity), 0, minor_axis * math.sin(angle)))
             for angle in (math.tau * i / 36 for i in range(36))]
    return {
        "world": {"gravity": (0, 0, 0), "integrator": integrator, "substeps": 1},
        "shapes": {"bead": sphere(0.06), "ellipse": compound(*beads)},
        "bodies": [
            static("star", sphere(0.8), (0, height, 0), color=YELLOW),
            static("exact path", "ellipse", (0, height, 0), mask=0, color=WHITE),
            body("planet", sphere(0.3), (nearest, height, 0), velocity=(0, 0, -speed), color=BLUE),
        ],
        "forces": [{"type": "attractor", "position": (0, height, 0), "strength": strength}],
        "camera": camera((-2, 12, 11), (-2, height, 0.5)),
        "plots": [{"field": "total_energy"}, {"thing": "planet", "field": "speed"}],
    }


def cradle() -> Entry:
    """Each ball and its two wires are one body, whose origin is on the hinge."""
    radius, drop, spread, top = 0.15, 1.1, 0.45, 1.55
    wires = [part(cylinder(0.004, math.hypot(drop, spread)), (0, -drop / 2, side * spread / 2),
                  rotation=turn(X, side * math.atan2(spread, drop))) for side in (-1, 1)]
    frame = compound(*(part(capsule(0.03, 2), (0, top, z), rotation=turn(Z, math.pi / 2)) for z in (-spread, spread)),
                     *(part(capsule(0.03, top), (x, top / 2, z)) for x in (-1, 1) for z in (-spread, spread)))
    pivots = {f"ball {i + 1}": ((i - 2) * (2 * radius + 0.0005), top, 0) for i in range(5)}
    balls = [body(name, "hanging ball", pivot, density=7800, friction=0, restitution=1, color=STEEL)
             for name, pivot in pivots.items()]
    balls[0]["rotation"] = turn(Z, -0.7)
    return {
        "shapes": {"hanging ball": compound(part(sphere(radius), (0, -drop, 0)), *wires), "frame": frame},
        "bodies": [floor(12), static("base", box(2.4, 0.1, 1.3), (0, 0.05, 0), color=WOOD),
                   static("frame", "frame", (0, 0, 0), color=IRON), *balls],
        "joints": [joint("hinge", "frame", name, pivot, axis=Z) for name, pivot in pivots.items()],
        "camera": camera((0.8, 1.4, 3.2), (0, 0.8, 0)),
        "plots": [{"field": "kinetic_energy"}, {"thing": "ball 1", "field": "speed"},
                  {"thing": "ball 5", "field": "speed"}],
    }


def billiards() -> Entry:
    """The break on a nine-foot pool table. Potted balls drop to the floor."""
    long, wide, top, radius, cut = 1.27, 0.635, 0.8, 0.0286, 0.07
    outline = [(x * (long - cut * a), z * (wide - cut * (1 - a))) for x in (-1, 1) for z in (-1, 1) for a in (0, 1)]
    cushions = compound(*(part(box(1.12, 0.13, 0.1), (x * 0.62, 0, z * (wide + 0.05)))
                          for x in (-1, 1) for z in (-1, 1)),
                        *(part(box(0.1, 0.13, 1.09), (x * (long + 0.05), 0, 0)) for x in (-1, 1)))
    legs = compound(*(part(cylinder(0.07, 0.72), (x, 0, z)) for x in (-1.05, 1.05) for z in (-0.45, 0.45)))
    ivory: Entry = {"mass": 0.17, "friction": 0.06, "restitution": 0.95, "rolling_resistance": 0.015}
    pitch = 2 * radius + 0.0002
    rack = [(long / 2 + row * pitch * math.sqrt(0.75), top + radius, (i - row / 2) * pitch)
            for row in range(5) for i in range(row + 1)]
    hues = [YELLOW, BLUE, RED, PURPLE, ORANGE, GREEN, (0.5, 0.12, 0.15)] * 2
    colors = [*hues[:4], (0.06, 0.06, 0.07), *hues[4:]]
    return {
        "shapes": {"ball": sphere(radius), "cushions": cushions, "legs": legs,
                   "bed": {"type": "hull", "points": [(x, y, z) for x, z in outline for y in (-0.08, 0)]}},
        "bodies": [
            floor(30),
            static("bed", "bed", (0, top, 0), friction=0.7, color=(0.1, 0.47, 0.3)),
            static("cushions", "cushions", (0, top - 0.015, 0), friction=0.3, color=WOOD),
            static("legs", "legs", (0, 0.36, 0), color=WOOD),
            body("cue ball", "ball", (-long / 2, top + radius, 0.05), velocity=(6, 0, -0.22), **ivory, color=WHITE),
            *(body(f"ball {i + 1}", "ball", place, **ivory, color=colors[i]) for i, place in enumerate(rack)),
        ],
        "camera": camera((0.9, 2.1, 1.9), (0.1, 0.7, 0.1)),
    }


def dominoes() -> Entry:
    """A spiral that falls from the outside in. The first domino has been nudged."""
    count, gap, inward = 70, 0.28, 0.13
    pieces, angle = [], math.pi / 2
    for i in range(count):
        radius = 2.8 - inward * angle
        heading = angle + math.pi / 2 + math.atan2(inward, radius)
        piece = body(f"domino {i + 1}", "domino", (radius * math.cos(angle), 0.25, radius * math.sin(angle)),
                     rotation=turn(Y, -heading), friction=0.3,
                     color=[round(value, 2) for value in colorsys.hsv_to_rgb(0.8 * i / count, 0.7, 0.92)])
        pieces.append(piece | {"velocity": (-0.7, 0, 0), "angular_velocity": (0, 0, 2.8)} if i == 0 else piece)
        angle += gap / radius
    return {
        "shapes": {"domino": box(0.07, 0.5, 0.25)},
        "bodies": [floor(20), *pieces],
        "camera": camera((0, 3.8, 5.8), (0, 0, 0.4)),
    }


def wrecking_ball() -> Entry:
    """Two tonnes on a chain of 10 kg links."""
    top, link, links, radius, lift = 8, 0.5, 11, 0.7, 1.1

    def along_chain(distance: float) -> Vector:
        return (-distance * math.sin(lift), top - distance * math.cos(lift), 0)

    names = ["crane", *(f"link {i + 1}" for i in range(links)), "ball"]
    crane = compound(part(box(2, 0.4, 2), (0, 0.2, -5)), part(box(0.5, top, 0.5), (0, top / 2, -5)),
                     part(box(0.4, 0.4, 7), (0, top + 0.2, -3)))
    bricks = [body(f"brick {row + 1}.{i + 1}", "brick", (1.5, 0.5 * row + 0.25, 1.02 * (i - (4 - row % 2) / 2)),
                   mass=60, color=(0.72 - 0.05 * ((i + row) % 3), 0.33, 0.24))
              for row in range(8) for i in range(5 - row % 2)]
    return {
        "shapes": {"link": capsule(0.06, link - 0.1), "brick": box(0.5, 0.5, 1), "crane": crane},
        "bodies": [
            floor(60),
            static("crane", "crane", (0, 0, 0), color=YELLOW),
            *(body(names[i + 1], "link", along_chain((i + 0.5) * link), rotation=turn(Z, -lift), mass=10, color=IRON)
              for i in range(links)),
            body("ball", sphere(radius), along_chain(links * link + radius), mass=2000, color=IRON),
            *bricks,
        ],
        "joints": [joint("ball", names[i], names[i + 1], along_chain(i * link)) for i in range(links + 1)],
        "camera": camera((-6.5, 4.5, 13), (-0.5, 3.8, 0)),
    }


def ragdoll() -> Entry:
    """A figure of 70 kg, facing +Z, is pushed off the top of a flight of stairs."""
    steps, rise, tread = 12, 0.22, 0.28
    top, skin = steps * rise, (0.93, 0.72, 0.56)
    across = turn(Z, math.pi / 2)

    def limb(name: str, shape: Entry, x: float, y: float, mass: float, color: Vector, **more: object) -> Entry:
        return body(name, shape, (x, top + y, 0), **more, velocity=(0, 0, 2.2 * y), mass=mass, color=color)

    def socket(a: str, b: str, x: float, y: float, axis: Vector, swing: float) -> Entry:
        return joint("ball", a, b, (x, top + y, 0), axis=axis, limits=(0, swing), twist=(-0.5, 0.5))

    bodies = [limb("head", sphere(0.11), 0, 1.66, 5, skin), limb("chest", box(0.34, 0.42, 0.2), 0, 1.31, 22, RED),
              limb("pelvis", capsule(0.1, 0.14), 0, 1, 11, BLUE, rotation=across)]
    joints = [socket("chest", "head", 0, 1.54, Y, 0.6), socket("pelvis", "chest", 0, 1.1, Y, 0.5)]
    for side, x in (("left", 1), ("right", -1)):
        thigh, shin, arm, forearm = (f"{side} {name}" for name in ("thigh", "shin", "arm", "forearm"))
        bodies += [limb(thigh, capsule(0.075, 0.3), 0.1 * x, 0.7, 7.5, BLUE),
                   limb(shin, capsule(0.06, 0.38), 0.1 * x, 0.25, 4.5, BLUE),
                   limb(arm, capsule(0.05, 0.2), 0.32 * x, 1.46, 2.2, RED, rotation=across),
                   limb(forearm, capsule(0.04, 0.28), 0.63 * x, 1.46, 1.8, skin, rotation=across)]
        joints += [socket("pelvis", thigh, 0.1 * x, 0.93, (0, -1, 0.6), 1.3),
                   joint("hinge", thigh, shin, (0.1 * x, top + 0.48, 0), axis=X, limits=(0, 2.3)),
                   socket("chest", arm, 0.19 * x, 1.46, (x, 0, 0), 1.5),
                   joint("hinge", arm, forearm, (0.46 * x, top + 1.46, 0), axis=(0, -x, 0), limits=(0, 2.4))]
    stairs = compound(*(part(box(2.6, rise, 1.2 + i * tread), (0, top - (i + 0.5) * rise, i * tread / 2 - 0.45))
                        for i in range(steps)))
    return {
        "shapes": {"stairs": stairs},
        "bodies": [floor(20), static("stairs", "stairs", (0, 0, 0), friction=0.3, color=(0.8, 0.76, 0.68)), *bodies],
        "joints": joints,
        "camera": camera((6.6, 3.2, 5.6), (0, 1.7, 1.7)),
    }


def tumbling_plate() -> Entry:
    """The same plate spins about each of its axes, with the same small wobble. Only the middle axis is unstable."""
    spins = {"long axis": (5, 0.05, 0.05), "middle axis": (0.05, 5, 0.05), "short axis": (0.05, 0.05, 5)}
    return {
        "world": {"gravity": (0, 0, 0)},
        "shapes": {"plate": box(1.6, 0.9, 0.12)},
        "bodies": [floor(20), *(body(name, "plate", (2.4 * (i - 1), 1.6, 0), angular_velocity=spin, color=color)
                                for i, ((name, spin), color) in enumerate(zip(spins.items(), (BLUE, RED, GREEN))))],
        "camera": camera((0.8, 2.6, 6), (0, 1.4, 0)),
    }
