"""The standard character: an explorer 1.8 m tall who faces -Z, in parts that each hang from a joint at the origin.

src/render/gather_characters.c poses the parts, and has the same lengths. The suit, the thighs and the upper arms take
the character's colour.
"""

import math

from .mesh import WHITE, Color, Material, Mesh, Vertex
from .vector import Vec

SIDES = (-1, 1)
CLOTH, SHELL = Material("cloth", roughness=0.65), Material("shell", roughness=0.35)
PEARL: Color = (0.86, 0.86, 0.84)
SLATE: Color = (0.035, 0.04, 0.05)
SHADE: Color = (0.45, 0.45, 0.45)


def pebble(mesh: Mesh, center: Vec, half: Vec, color: Color = WHITE, power: float = 2, sides: int = 12) -> None:
    """A superellipsoid: an ellipsoid at a power of 2, and ever more like a box above that."""

    def raised(value: float, exponent: float) -> float:
        return math.copysign(round(abs(value), 9) ** exponent, value) + 0.0

    def vertex(row: int, column: int) -> Vertex:
        down, around = math.pi * row / rows, math.tau * (column % sides) / sides
        way = (math.sin(down) * math.sin(around), math.cos(down), math.sin(down) * math.cos(around))
        offset = Vec(*(size * raised(part, 2 / power) for part, size in zip(way, half, strict=True)))
        normal = Vec(*(raised(part, 2 - 2 / power) / size for part, size in zip(way, half, strict=True)))
        return Vertex(center + offset, normal.unit(), color=color)

    rows = 2 * (sides // 4 + 1)
    for row in range(rows):
        for column in range(sides):
            mesh.polygon([vertex(row + i, column + k) for i, k in ((0, 0), (1, 0), (1, 1), (0, 1))])


def figure_suit() -> list[Mesh]:
    """From between the hips."""
    mesh = Mesh("suit", CLOTH)
    pebble(mesh, Vec(0, 0.31, 0), Vec(0.205, 0.24, 0.145), power=2.8, sides=16)
    pebble(mesh, Vec(0, 0.04, 0), Vec(0.185, 0.13, 0.13), power=2.6, sides=16)
    pebble(mesh, Vec(0, 0.34, 0.272), Vec(0.085, 0.11, 0.018), power=4, sides=8)
    for side in SIDES:
        pebble(mesh, Vec(side * 0.215, 0.755, 0.01), Vec(0.04, 0.08, 0.08), power=2.6)
    return [mesh]


def figure_gear() -> list[Mesh]:
    """The helmet, the pack and the belt, from between the hips."""
    shell = Mesh("shell", SHELL)
    visor = Mesh("visor", Material("visor", (0.008, 0.014, 0.03), roughness=0.15))
    lights = Mesh("lights", Material("lights", (0.1, 0.4, 0.5), emissive=(0.35, 0.9, 1)))
    pebble(shell, Vec(0, 0.765, 0), Vec(0.225, 0.205, 0.215), PEARL, power=2.35, sides=24)
    pebble(visor, Vec(0, 0.755, -0.085), Vec(0.183, 0.125, 0.15), power=2.7, sides=20)
    pebble(shell, Vec(0, 0.555, 0), Vec(0.135, 0.04, 0.125), SLATE)
    pebble(shell, Vec(0, 0.125, 0), Vec(0.192, 0.036, 0.14), SLATE, power=2.8, sides=16)
    pebble(shell, Vec(0, 0.125, -0.135), Vec(0.04, 0.03, 0.015), PEARL, power=4, sides=8)
    pebble(shell, Vec(0, 0.37, -0.13), Vec(0.1, 0.07, 0.03), PEARL, power=4)
    pebble(shell, Vec(0, 0.35, 0.195), Vec(0.155, 0.185, 0.085), PEARL, power=4.5, sides=16)
    for side in SIDES:
        pebble(lights, Vec(side * 0.068, 0.765, -0.225), Vec(0.02, 0.036, 0.012), power=2.6, sides=8)
        pebble(lights, Vec(side * 0.04, 0.37, -0.158), Vec(0.016, 0.016, 0.006), sides=8)
        pebble(shell, Vec(side * 0.085, 0.16, 0.2), Vec(0.04, 0.045, 0.04), SLATE, power=3, sides=8)
    return [shell, visor, lights]


def figure_thigh() -> list[Mesh]:
    """The knee is 0.37 m below the hip."""
    mesh = Mesh("thigh", CLOTH)
    pebble(mesh, Vec(0, -0.16, 0), Vec(0.092, 0.235, 0.1), power=2.5)
    return [mesh]


def figure_shin() -> list[Mesh]:
    """The sole is 0.45 m below the knee."""
    mesh = Mesh("shin", SHELL)
    pebble(mesh, Vec(0, 0, 0), Vec(0.072, 0.075, 0.078), SLATE, sides=8)
    pebble(mesh, Vec(0, -0.205, 0), Vec(0.08, 0.185, 0.086), PEARL, power=2.7)
    pebble(mesh, Vec(0, -0.375, -0.04), Vec(0.086, 0.066, 0.14), PEARL, power=2.8)
    pebble(mesh, Vec(0, -0.425, -0.04), Vec(0.09, 0.025, 0.146), SLATE, power=3.4)
    return [mesh]


def figure_upper_arm() -> list[Mesh]:
    """The elbow is 0.24 m below the shoulder."""
    mesh = Mesh("upper arm", CLOTH)
    pebble(mesh, Vec(0, -0.005, 0), Vec(0.078, 0.078, 0.082), SHADE)
    pebble(mesh, Vec(0, -0.125, 0), Vec(0.058, 0.135, 0.062), power=2.6, sides=8)
    return [mesh]


def figure_forearm() -> list[Mesh]:
    mesh = Mesh("forearm", SHELL)
    pebble(mesh, Vec(0, 0, 0), Vec(0.05, 0.05, 0.052), SLATE, sides=8)
    pebble(mesh, Vec(0, -0.115, 0), Vec(0.058, 0.105, 0.06), PEARL, power=2.8)
    pebble(mesh, Vec(0, -0.255, 0), Vec(0.048, 0.062, 0.058), SLATE, power=2.5, sides=8)
    return [mesh]


PARTS = (figure_suit, figure_gear, figure_thigh, figure_shin, figure_upper_arm, figure_forearm)
