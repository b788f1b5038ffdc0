"""Models that are mapped onto particles and sticks. The example scenes share their measures."""

import math
from itertools import pairwise
from typing import NamedTuple

from . import textures
from .mesh import Material, Mesh
from .timber import DARK_WOOD, IRON, RED_PAINT, board
from .vector import Vec, X, Y, Z

SIDES = (-1, 1)


class Span(NamedTuple):
    """A bridge along X. Its deck's particles lie about the origin, in two rows that are `width` apart."""

    bays: int
    bay: float
    width: float
    depth: float  # down to the particles under the deck
    road: float = 0.1  # up to the planks' upper side

    @property
    def railing(self) -> float:
        """Its distance from the middle of the road."""
        return self.width / 2 + 0.5

    def station(self, index: float) -> float:
        return self.bay * (index - self.bays / 2)


TRUSS = Span(bays=6, bay=3, width=2.4, depth=2.2)
PONTOONS = Span(bays=8, bay=2, width=2.4, depth=0.62)
FLOAT_RADIUS = 0.5
FLAG_WIDTH, FLAG_HEIGHT = 2.7, 1.8


def add_deck(mesh: Mesh, span: Span) -> None:
    reach, planks = span.width / 2 + 0.6, round(span.bay / 0.33)
    for plank in range(span.bays * planks):
        middle = Vec(span.station((plank + 0.5) / planks), span.road - 0.03, 0.03 * math.sin(2.4 * plank))
        mesh.beam(middle - Z * reach, middle + Z * reach, 0.94 * span.bay / planks, 0.06, board(3 * plank))
    for side in SIDES:
        stations = [Vec(span.station(i), -0.06, side * span.width / 2) for i in range(span.bays + 1)]
        for start, end in pairwise(stations):
            mesh.beam(start, end, 0.2, 0.2, board(side, DARK_WOOD))


def add_railing(mesh: Mesh, span: Span, side: int) -> None:
    """A length to each bay, so that it parts cleanly."""
    for bay in range(span.bays):
        feet = [Vec(span.station(bay + share), 0, side * span.railing) for share in (0.04, 0.5, 0.96)]
        for foot in feet:
            mesh.beam(foot, foot + Y, 0.09, 0.09, board(bay, RED_PAINT))
        for height in (0.55, 1):
            mesh.beam(feet[0] + Y * height - X * 0.08, feet[-1] + Y * height + X * 0.08, 0.11, 0.07, board(bay + 1))


def bridge() -> list[Mesh]:
    """A timber road on a Warren truss that hangs beneath it."""
    mesh = Mesh("bridge", Material("boards", png=textures.boards_png()))
    add_deck(mesh, TRUSS)
    for side in SIDES:
        add_railing(mesh, TRUSS, side)
        zigzag = [Vec(TRUSS.station(i / 2), -TRUSS.depth if i % 2 else -0.06, side * TRUSS.width / 2)
                  for i in range(2 * TRUSS.bays + 1)]
        for number, (start, end) in enumerate([*pairwise(zigzag), *pairwise(zigzag[1::2])]):
            mesh.beam(start, end, 0.17, 0.19, board(number, RED_PAINT))
        for joint in zigzag[1::2]:
            mesh.rod(joint - Z * 0.12, joint + Z * 0.12, (0.22, 0.22), 12, IRON)
    for bay in range(TRUSS.bays):
        middle = Vec(TRUSS.station(bay + 0.5), -TRUSS.depth, 0)
        mesh.beam(middle - Z * (TRUSS.width / 2), middle + Z * (TRUSS.width / 2), 0.15, 0.15, board(bay, DARK_WOOD))
    return [mesh]


def pontoons() -> list[Mesh]:
    """A timber road on a row of steel floats."""
    road = Mesh("road", Material("boards", png=textures.boards_png()))
    floats = Mesh("floats", Material("yellow enamel", (0.9, 0.5, 0.04), roughness=0.4))
    add_deck(road, PONTOONS)
    for side in SIDES:
        add_railing(road, PONTOONS, side)
    nose = [(-2.5, 0), (-2.42, 0.45), (-2.2, 0.8), (-1.9, 0.96), (-1.6, 1)]
    hull = [(along, share * FLOAT_RADIUS) for along, share in nose]
    for station in range(1, PONTOONS.bays):
        middle = Vec(PONTOONS.station(station), -PONTOONS.depth, 0)
        floats.lathe(middle, Z, hull + [(-along, radius) for along, radius in reversed(hull)], 14)
        for side in SIDES:
            road.ring(middle + Z * (side * 1.55), Z, (0.48, FLOAT_RADIUS + 0.02), 0.1, 14, IRON)
    return [road, floats]


def flag_png() -> bytes:
    """The three balls of a game of carom, on a blue field with a white border."""
    blue, white, yellow, red = range(4)
    palette = bytes([24, 74, 160, 245, 243, 235, 250, 200, 50, 220, 50, 42])

    def pixel(u: float, v: float) -> int:
        for color, x, y in ((white, 0.27, 0.6), (red, 0.5, 0.36), (yellow, 0.73, 0.6)):
            if math.hypot(FLAG_WIDTH * (u - x), FLAG_HEIGHT * (v - y)) < 0.3:
                return color
        return white if 0.39 < abs(v - 0.5) < 0.44 else blue

    return textures.encode_png(256, palette, pixel)


def flag() -> list[Mesh]:
    """Two triangles, with the top of the hoist at the origin. A skin splits them as finely as its particles need."""
    mesh = Mesh("flag", Material("bunting", roughness=0.9, png=flag_png()))
    uvs = [(0, 0), (0, 1), (1, 1), (1, 0)]
    mesh.facet([Vec(FLAG_WIDTH * u, -FLAG_HEIGHT * v, 0) for u, v in uvs], uvs)
    return [mesh]
