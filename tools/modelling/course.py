"""The trimmings of the obstacle course."""

import math
from itertools import pairwise

from . import textures
from .mesh import Color, Material, Mesh, Vertex
from .timber import DARK_WOOD, board, solid
from .vector import Vec, X, Y, Z

SIDES = (-1, 1)
GATE_WIDTH, GATE_HEIGHT = 3.0, 3.0
SLAT_LENGTH, SLAT_WIDTH, SLAT_THICKNESS = 0.8, 1.8, 0.1  # along the bridge, across it, and down
ROPE = solid((0.62, 0.5, 0.3))
PENNANTS: list[Color] = [(0.8, 0.07, 0.05), (0.95, 0.6, 0.04), (0.04, 0.42, 0.3), (0.05, 0.2, 0.75), (0.9, 0.88, 0.8)]


def timber(name: str) -> Mesh:
    return Mesh(name, Material("boards", png=textures.boards_png()))


def gate() -> list[Mesh]:
    """Two posts and a lintel hung with pennants, across X. The posts are meshes of their own, to collide as boxes."""
    posts = [timber(f"{name} post") for name in ("left", "right")]
    for post, side in zip(posts, SIDES, strict=True):
        foot = X * (side * (GATE_WIDTH / 2 + 0.1))
        post.beam(foot, foot + Y * GATE_HEIGHT, 0.2, 0.2, board(side, DARK_WOOD))

    lintel, cloth = timber("lintel"), Mesh("pennants", Material("cloth"))
    top, reach = Y * GATE_HEIGHT, X * (GATE_WIDTH / 2 + 0.55)
    lintel.beam(top - reach, top + reach, 0.26, 0.2, board(2))
    line = [Vec(GATE_WIDTH * (i / 9 - 0.5), GATE_HEIGHT - 0.15 - 0.3 * math.sin(math.pi * i / 9), 0) for i in range(10)]
    for i, (start, end) in enumerate(pairwise(line)):
        lintel.rod(start, end, (0.012, 0.012), 4, ROPE)
        corners = [start + X * 0.02, (start + end) * 0.5 - Y * 0.38, end - X * 0.02]
        for side in SIDES:
            cloth.polygon([Vertex(corner + Z * (0.002 * side), Z * side, color=PENNANTS[i % len(PENNANTS)])
                           for corner in corners[::side]])
    return [*posts, lintel, cloth]


def slat() -> list[Mesh]:
    """One link of a footbridge along X: three planks on two stringers, with a length of handrail on each side."""
    mesh = timber("slat")
    half, edge = X * (SLAT_LENGTH / 2), Z * (SLAT_WIDTH / 2)
    for plank in range(3):
        middle = Vec(SLAT_LENGTH * (plank - 1) / 3, SLAT_THICKNESS / 2 - 0.025, 0)
        mesh.beam(middle - edge, middle + edge, SLAT_LENGTH / 3 - 0.02, 0.05, board(2 * plank + 1))
    for side in SIDES:
        foot = edge * (0.94 * side) - Y * 0.03
        mesh.beam(foot - half, foot + half, 0.08, 0.07, board(side, DARK_WOOD))
        mesh.beam(foot, foot + Y * 1.05, 0.06, 0.06, board(4, DARK_WOOD))
        for height in (0.55, 1):
            mesh.rod(foot + Y * height - half * 1.04, foot + Y * height + half * 1.04, (0.018, 0.018), 6, ROPE)
    return [mesh]
