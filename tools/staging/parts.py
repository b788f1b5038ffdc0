"""Colours, and the entries of a scene file."""

import math
from collections.abc import Sequence

Entry = dict[str, object]
Vector = Sequence[float]

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
RED, ORANGE, YELLOW = (0.9, 0.25, 0.2), (0.95, 0.55, 0.15), (0.98, 0.8, 0.2)
GREEN, BLUE, PURPLE = (0.2, 0.65, 0.4), (0.2, 0.47, 0.9), (0.55, 0.35, 0.8)
WHITE, STEEL, IRON, WOOD = (0.95, 0.94, 0.9), (0.75, 0.78, 0.82), (0.22, 0.24, 0.28), (0.5, 0.32, 0.19)
STONE = (0.6, 0.62, 0.64)


def turn(axis: Vector, angle: float) -> Vector:
    return [*(part * math.sin(angle / 2) for part in axis), math.cos(angle / 2)]


def box(*size: float) -> Entry:
    return {"type": "box", "size": size}


def sphere(radius: float) -> Entry:
    return {"type": "sphere", "radius": radius}


def capsule(radius: float, height: float) -> Entry:
    return {"type": "capsule", "radius": radius, "height": height}


def cylinder(radius: float, height: float) -> Entry:
    return {"type": "cylinder", "radius": radius, "height": height}


def part(shape: object, position: Vector, **more: object) -> Entry:
    return {"shape": shape, "position": position, **more}


def compound(*parts: Entry) -> Entry:
    return {"type": "compound", "parts": parts}


def body(name: str, shape: object, position: Vector, **more: object) -> Entry:
    return {"name": name, "shape": shape, "position": position, **more}


def static(name: str, shape: object, position: Vector, **more: object) -> Entry:
    return {"name": name, "type": "static", "shape": shape, "position": position, **more}


def joint(kind: str, a: str, b: str, anchor: Vector, **more: object) -> Entry:
    return {"type": kind, "a": a, "b": b, "anchor": anchor, **more}


def floor(width: float, color: Vector = STONE) -> Entry:
    return static("floor", box(width, 1, width), (0, -0.5, 0), color=color)


def camera(position: Vector, target: Vector) -> Entry:
    return {"position": position, "target": target}


def joined(*scenes: Entry) -> Entry:
    """One scene, whose lists and shapes are those of all."""
    whole: Entry = {}
    for scene in scenes:
        for section, entries in scene.items():
            before = whole.get(section)
            if isinstance(before, list) and isinstance(entries, list):
                whole[section] = before + entries
            elif section == "shapes" and isinstance(before, dict) and isinstance(entries, dict):
                whole[section] = before | entries
            else:
                whole[section] = entries
    return whole
