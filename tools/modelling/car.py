"""The standard car, in three models: what takes the vehicle's colour, what does not, and a wheel."""

import math
from collections.abc import Sequence
from itertools import pairwise

from .mesh import WHITE, Color, Material, Mesh, Vertex
from .vector import ORIGIN, Vec, X, Y, Z

SIDES = (-1, 1)
AXLES, AXLE_HEIGHT, ARCH_RADIUS = (-1.3, 1.3), -0.25, 0.42
BLACK: Color = (0.012, 0.012, 0.014)

# Rows of z and what the body is like there: half its width, its underside and its shoulder.
BODY = [
    (-2.0, 0.6, -0.14, 0.0),
    (-1.95, 0.76, -0.22, 0.08),
    (-1.78, 0.87, -0.28, 0.18),
    (-1.5, 0.92, -0.33, 0.26),
    (-1.2, 0.93, -0.35, 0.29),
    (-0.6, 0.89, -0.35, 0.29),
    (0.4, 0.88, -0.35, 0.3),
    (1.3, 0.94, -0.35, 0.34),
    (1.75, 0.9, -0.27, 0.32),
    (1.95, 0.82, -0.2, 0.29),
    (2.0, 0.72, -0.14, 0.22),
]

# The cabin's outline, from the foot of the windscreen to that of the rear window: z, height and half its width.
CABIN = [(-0.85, 0.29, 0.74), (-0.12, 0.7, 0.58), (0.35, 0.73, 0.58), (0.8, 0.7, 0.57), (1.62, 0.33, 0.7)]


def loft(mesh: Mesh, rings: Sequence[Sequence[Vec]], color: Color = WHITE) -> None:
    """A smooth skin over rings that run anticlockwise seen from +Z, in rising order of z, with flat ends."""

    def vertex(row: int, column: int) -> Vertex:
        ring, column = rings[row], column % len(rings[row])
        around = (ring[(column + 1) % len(ring)] - ring[column]).unit() + (ring[column] - ring[column - 1]).unit()
        along = rings[min(row + 1, len(rings) - 1)][column] - rings[max(row - 1, 0)][column]
        return Vertex(ring[column], around.cross(along).unit(), color=color)

    for row in range(len(rings) - 1):
        for column in range(len(rings[row])):
            mesh.polygon([vertex(row + i, column + k) for i, k in ((0, 0), (0, 1), (1, 1), (1, 0))])
    mesh.polygon([Vertex(point, Z * -1, color=color) for point in reversed(rings[0])])
    mesh.polygon([Vertex(point, Z, color=color) for point in rings[-1]])


def mirrored(z: float, right_half: Sequence[tuple[float, float]]) -> list[Vec]:
    return [Vec(x, y, z) for x, y in right_half] + [Vec(-x, y, z) for x, y in reversed(right_half)]


def body_at(z: float) -> tuple[float, float, float]:
    before, after = next(pair for pair in pairwise(BODY) if z <= pair[1][0])
    share = (z - before[0]) / (after[0] - before[0])
    width, underside, shoulder = (a + share * (b - a) for a, b in zip(before[1:], after[1:], strict=True))
    return width, underside, shoulder


def body_ring(z: float) -> list[Vec]:
    width, underside, top = body_at(z)
    from_axle = min(abs(z - axle) for axle in AXLES)
    if from_axle < ARCH_RADIUS - 1e-6:
        underside = AXLE_HEIGHT + math.sqrt(ARCH_RADIUS**2 - from_axle**2)
    sill, waist = underside + 0.015, max(top - 0.13, underside + 0.03)
    half = [(width - 0.04, underside), (width - 0.01, sill), (width, waist), (width - 0.04, top - 0.04)]
    return mirrored(z, [*half, (width - 0.14, top), (0.35, top + 0.02)])


def cabin_point(row: int, side: int) -> Vec:
    z, height, width = CABIN[row]
    return Vec(side * width, height, z)


def car_paint() -> list[Mesh]:
    mesh = Mesh("paint", Material("paint", roughness=0.3, metallic=0.1))
    arches = [axle + (ARCH_RADIUS + 1e-5) * math.cos(math.pi * i / 12) for axle in AXLES for i in range(13)]
    loft(mesh, [body_ring(z) for z in sorted([row[0] for row in BODY if row[0] not in AXLES] + arches)])
    loft(mesh, [mirrored(z, [(w + 0.02, y - 0.03), (w, y + 0.012), (0.3, y + 0.035)]) for z, y, w in CABIN[1:4]])
    for side in SIDES:
        mesh.rod(cabin_point(0, side), cabin_point(1, side), (0.035, 0.03))
        mesh.rod(Vec(side * 0.76, 0.29, 0.5), cabin_point(2, side) + Z * 0.1 - Y * 0.02, (0.035, 0.03))
        mesh.rod(cabin_point(4, side), cabin_point(3, side), (0.06, 0.04))
        mesh.beam(Vec(side * 0.8, 0.37, -0.55), Vec(side * 0.98, 0.38, -0.52), 0.07, 0.1)
    return [mesh]


def add_windows(glass: Mesh) -> None:
    for row in range(len(CABIN) - 1):
        corners = [cabin_point(row + i, side) for i, side in ((0, 1), (0, -1), (1, -1), (1, 1))]
        glass.facet(corners, [(0, 0)] * 4)
    for side in SIDES:
        outline = [cabin_point(row, side) for row in range(len(CABIN))] + [Vec(side * 0.77, 0.28, 0.4)]
        glass.polygon([Vertex(point, Vec(side, 0.4, 0).unit()) for point in outline[::side]])


def car_trim() -> list[Mesh]:
    glass = Mesh("glass", Material("glass", (0.02, 0.035, 0.05), roughness=0.12))
    plastic = Mesh("plastic", Material("plastic", BLACK, roughness=0.7))
    headlamps = Mesh("headlamps", Material("headlamps", emissive=(1, 0.95, 0.8)))
    tail_lamps = Mesh("tail lamps", Material("tail lamps", (0.4, 0, 0), emissive=(0.9, 0.02, 0.01)))
    add_windows(glass)
    plastic.beam(Vec(0, -0.09, -1.74), Vec(0, -0.09, 1.74), 1.34, 0.52)
    plastic.beam(Vec(-0.42, -0.08, -1.97), Vec(0.42, -0.08, -1.97), 0.1, 0.11)
    plastic.beam(Vec(-0.74, -0.12, 1.96), Vec(0.74, -0.12, 1.96), 0.14, 0.15)
    plastic.beam(Vec(-0.84, 0.52, 1.84), Vec(0.84, 0.52, 1.84), 0.3, 0.035)
    for side in SIDES:
        plastic.beam(Vec(side * 0.5, 0.3, 1.78), Vec(side * 0.5, 0.52, 1.84), 0.03, 0.12)
        plastic.beam(Vec(side * 0.86, -0.32, -0.86), Vec(side * 0.86, -0.32, 0.86), 0.09, 0.08)
        headlamps.beam(Vec(side * 0.42, 0.05, -1.93), Vec(side * 0.74, 0.08, -1.87), 0.12, 0.08)
        tail_lamps.beam(Vec(side * 0.3, 0.14, 1.98), Vec(side * 0.72, 0.14, 1.98), 0.07, 0.08)
    return [glass, plastic, headlamps, tail_lamps]


def car_wheel() -> list[Mesh]:
    """Of radius 1 and width 1, with its axle along X."""
    tyre = Mesh("tyre", Material("rubber", BLACK, roughness=0.9))
    rim = Mesh("rim", Material("alloy", (0.7, 0.72, 0.75), roughness=0.35, metallic=0.4))
    wall = [(0.25, 0), (0.25, 0.62), (0.48, 0.66), (0.5, 0.84), (0.43, 0.95), (0.28, 1)]
    tyre.lathe(ORIGIN, X, [(-along, radius) for along, radius in wall] + wall[::-1], 20)
    rim.ring(ORIGIN, X, (0.6, 0.68), 1, 20)
    rim.rod(X * -0.5, X * 0.5, (0.17, 0.17), 10)
    for spoke in range(5):
        outward = Y * math.cos(math.tau * spoke / 5) + Z * math.sin(math.tau * spoke / 5)
        for side in SIDES:
            rim.rod(X * (0.36 * side), X * (0.38 * side) + outward * 0.63, (0.13, 0.09), 4)
    return [tyre, rim]
