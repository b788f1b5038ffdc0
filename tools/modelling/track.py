"""A hilly race track: the line of its road, and a model of the road and the land around it."""

import math
from functools import cache
from itertools import pairwise

from .mesh import Color, Material, Mesh, Vertex
from .vector import Vec, Y

HALF_WIDTH = 7.0
BRIDGE_HEIGHT, BRIDGE_ENDS = 2.0, (-60.0, -80.0)  # on the line x = 0, which is level and straight around them
RIVER_LEVEL = -3.5
CELL = 4.0

# The road passes near these. It starts at the origin, towards -Z.
CONTROL_POINTS = [
    *(Vec(0, BRIDGE_HEIGHT, z) for z in (20, 0, -20, -40, -60, -80, -100, -120)),
    Vec(8, 3, -150), Vec(45, 7, -160), Vec(80, 11, -140), Vec(78, 11, -105), Vec(56, 7, -80), Vec(62, 3, -45),
    Vec(105, 4, -35), Vec(130, 9, -5), Vec(122, 11, 35), Vec(88, 6, 45), Vec(62, 1, 70), Vec(25, 1, 78),
    Vec(0, BRIDGE_HEIGHT, 60), Vec(0, BRIDGE_HEIGHT, 40),
]

ASPHALT: Color = (0.06, 0.062, 0.07)
LINE: Color = (0.8, 0.8, 0.76)
KERB: Color = (0.6, 0.04, 0.03)
GRASS: Color = (0.13, 0.26, 0.07)
DRY_GRASS: Color = (0.27, 0.32, 0.1)
ROCK: Color = (0.24, 0.2, 0.15)


@cache
def center_line(per_span: int = 10) -> list[Vec]:
    """A closed cubic B-spline, so that neither its bends nor its hills begin abruptly."""
    points = []
    for span in range(len(CONTROL_POINTS)):
        a, b, c, d = (CONTROL_POINTS[(span + i) % len(CONTROL_POINTS)] for i in range(4))
        for t in (i / per_span for i in range(per_span)):
            weights = ((1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, -3 * t**3 + 3 * t**2 + 3 * t + 1, t**3)
            points.append((a * weights[0] + b * weights[1] + c * weights[2] + d * weights[3]) * (1 / 6))
    return points


def smooth_step(low: float, high: float, value: float) -> float:
    share = min(max((value - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)


def blend(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (round(x + share * (y - x), 3) for x, y in zip(a, b, strict=True))
    return red, green, blue


def distance_to_road(x: float, z: float) -> float:
    return min(math.hypot(point.x - x, point.z - z) for point in center_line())


@cache
def land_height(x: float, z: float) -> float:
    """Just under the road where that is near, rolling hills further off, and a gorge under the bridge."""
    weights = [1 / (math.hypot(point.x - x, point.z - z) ** 6 + 500) for point in center_line()]
    road = sum(weight * point.y for weight, point in zip(weights, center_line(), strict=True)) / sum(weights)
    hills = 4 + 3.5 * math.sin(x / 17 + 1) * math.cos(z / 21) + 1.2 * math.sin(x / 7 + z / 9)
    height = road - 0.3 + hills * smooth_step(HALF_WIDTH + 5, 45, distance_to_road(x, z))
    from_river = abs(z - sum(BRIDGE_ENDS) / 2 - 6 * math.sin(min(x + 12, 0) / 18))
    gorge = (1 - smooth_step(2, 10 + 0.15 * abs(x), from_river)) * (1 - smooth_step(14, 38, x))
    return height + gorge * (RIVER_LEVEL - 1 - height)


def land_vertex(x: float, z: float) -> Vertex:
    slope_x = land_height(x + CELL, z) - land_height(x - CELL, z)
    slope_z = land_height(x, z + CELL) - land_height(x, z - CELL)
    normal = Vec(-slope_x, 2 * CELL, -slope_z).unit()
    grass = blend(GRASS, DRY_GRASS, 0.4 + 0.4 * math.sin(x / 11 + 2 * math.sin(z / 19)) * math.sin(z / 13))
    return Vertex(Vec(x, land_height(x, z), z), normal, color=blend(ROCK, grass, smooth_step(0.82, 0.95, normal.y)))


def land() -> Mesh:
    mesh = Mesh("land", Material("land", roughness=1))
    for x in (CELL * i for i in range(-14, 45)):
        for z in (CELL * i for i in range(-52, 31)):
            mesh.polygon([land_vertex(x + CELL * i, z + CELL * k) for i, k in ((0, 0), (0, 1), (1, 1), (1, 0))])
    return mesh


def road_strips(index: int) -> list[tuple[float, float, Color]]:
    """From left to right: where each strip ends, how far it lies below the road there, and its colour."""
    kerb, dash = (KERB, LINE)[index % 2], (ASPHALT, LINE)[index % 4 == 2]
    edge = HALF_WIDTH
    return [(-edge - 3, 0.9, GRASS), (-edge - 0.8, 0, GRASS), (-edge, 0, kerb), (-0.1, 0, ASPHALT), (0.1, 0, dash),
            (edge, 0, ASPHALT), (edge + 0.8, 0, kerb), (edge + 3, 0.9, GRASS)]


def road() -> Mesh:
    mesh = Mesh("road", Material("road", roughness=0.9))
    line = center_line()

    def vertex(index: int, aside: float, drop: float, color: Color) -> Vertex:
        ahead = (line[(index + 1) % len(line)] - line[index - 1]).unit()
        right = ahead.cross(Y).unit()
        return Vertex(line[index % len(line)] + right * aside - Y * drop, right.cross(ahead), color=color)

    for index, point in enumerate(line):
        if abs(point.x) < 1 and BRIDGE_ENDS[1] + 0.5 < point.z < BRIDGE_ENDS[0] + 0.5:
            continue
        for (left, left_drop, _), (right, right_drop, color) in pairwise(road_strips(index)):
            corners = [(0, left, left_drop), (0, right, right_drop), (1, right, right_drop), (1, left, left_drop)]
            mesh.polygon([vertex(index + i, aside, drop, color) for i, aside, drop in corners])
    return mesh


def race_track() -> list[Mesh]:
    river = Mesh("river", Material("river", (0.03, 0.16, 0.26), roughness=0.15))
    river.facet([Vec(x, RIVER_LEVEL, z) for x, z in ((-56, -90), (-56, -50), (40, -50), (40, -90))], [(0, 0)] * 4)
    return [land(), road(), river]
