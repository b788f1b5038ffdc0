"""The scene that the window opens with."""

import math

from .parts import BLUE, RED, Entry, Vector, Y, body, box, camera, floor, sphere, static, turn


def demo_crates() -> list[Entry]:
    places = {f"pyramid {row + 1}.{i + 1}": (-1.2 + 1.06 * (i - (5 - row) / 2), row + 0.5, -2.0)
              for row in range(6) for i in range(6 - row)}
    places |= {f"tower {i + 1}": (4.8 + 0.07 * math.sin(2.2 * i), i + 0.5, -0.5) for i in range(7)}
    return [body(name, "crate", place, mass=25) for name, place in places.items()]


def demo_foliage() -> list[Entry]:
    """Turned only by quarter turns, so that the bounding boxes stay tight."""
    trees: list[Vector] = [(-15, -8, 1.3), (-8.5, -13, 1.5), (1.2, -14, 1.6), (10, -9, 1.3)]
    bushes: list[Vector] = [(-11, -2.5, 1.3), (2.2, -7, 1.3), (8.2, -6, 1.2), (6.2, 3.2, 0.9)]
    return [{"file": f"models/{kind}.glb", "position": (x, 0, z), "rotation": turn(Y, i * math.pi / 2), "scale": scale,
             "bounds": "sphere"}
            for kind, places in (("tree", trees), ("bush", bushes)) for i, (x, z, scale) in enumerate(places)]


def demo() -> Entry:
    lamps = [(-6.2, -3.2), (7.2, -2.5)]
    walls = {"west": ("side wall", -20.5, 0), "east": ("side wall", 20.5, 0),
             "north": ("end wall", 0, -20.5), "south": ("end wall", 0, 20.5)}
    return {
        "shapes": {
            "crate": {"type": "model", "file": "models/crate.glb", "collider": "box"},
            "cart": {"type": "model", "file": "models/cart.glb", "collider": "box"},
            "lamp post": {"type": "model", "file": "models/lamp.glb", "collider": "box"},
            "ball": sphere(0.4),
            "side wall": box(1, 30, 40),
            "end wall": box(40, 30, 1),
        },
        "bodies": [
            floor(400, (0.47, 0.55, 0.4)),
            *(static(f"{name} wall", shape, (x, 15, z), visible=False) for name, (shape, x, z) in walls.items()),
            *(static(f"lamp post {i + 1}", "lamp post", (x, 0, z)) for i, (x, z) in enumerate(lamps)),
            *(body(f"{name} sphere", "ball", (0.6 * side, 0.4, 3.5), velocity=(10 * side, 15, 0), mass=40,
                   restitution=0.6, rolling_resistance=0.05, color=color)
              for name, side, color in (("red", 1, RED), ("blue", -1, BLUE))),
            body("cart", "cart", (-4.2, 0, 3.2), rotation=turn(Y, math.pi / 2), mass=80),
            *demo_crates(),
        ],
        "models": demo_foliage(),
        "lamps": [{"position": (x, 2.9, z), "color": (1, 0.8, 0.55), "intensity": 12} for x, z in lamps],
        "camera": camera((3, 3.4, 12.5), (-0.2, 2.5, -1.5)),
    }
