"""Meshes, and the solids that they are made of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from .vector import Vec, across

Color = tuple[float, float, float]  # linear
WHITE: Color = (1, 1, 1)


@dataclass(frozen=True)
class Material:
    name: str
    color: Color = WHITE
    roughness: float = 0.8
    metallic: float = 0
    emissive: Color = (0, 0, 0)
    png: bytes = b""
    cutout: bool = False


class Vertex(NamedTuple):
    position: Vec
    normal: Vec
    uv: tuple[float, float] = (0, 0)
    color: Color = WHITE


@dataclass(frozen=True)
class Paint:
    """A tint, and a band of the texture that is wrapped round a solid with u running along it."""

    color: Color = WHITE
    band: tuple[float, float] = (0, 0)
    repeats: float = 0.7  # of the texture, per metre

    def uv(self, along: float, around: float) -> tuple[float, float]:
        top, bottom = self.band
        return 0.5 + self.repeats * along, top + (bottom - top) * around


PLAIN = Paint()


@dataclass
class Mesh:
    name: str
    material: Material
    vertices: dict[Vertex, int] = field(default_factory=dict)
    indices: list[int] = field(default_factory=list)

    def polygon(self, corners: Sequence[Vertex]) -> None:
        """A convex polygon, anticlockwise from outside. Corners that coincide make no triangle."""
        for second, third in pairwise(corners[1:]):
            start = corners[0].position
            if (second.position - start).cross(third.position - start).length() > 1e-9:
                self.indices += [self.vertices.setdefault(v, len(self.vertices)) for v in (corners[0], second, third)]

    def facet(self, points: Sequence[Vec], uvs: Sequence[tuple[float, float]], color: Color = WHITE) -> None:
        normal = (points[1] - points[0]).cross(points[2] - points[0]).unit()
        self.polygon([Vertex(point, normal, uv, color) for point, uv in zip(points, uvs, strict=True)])

    def beam(self, start: Vec, end: Vec, width: float, height: float, paint: Paint = PLAIN) -> None:
        """A bar with chamfered edges."""
        axis = (end - start).unit()
        right, up = across(axis)
        x, y, bevel = width / 2, height / 2, 0.14 * min(width, height)
        half = [(x, bevel - y), (x, y - bevel), (x - bevel, y), (bevel - x, y)]
        outline = half + [(-a, -b) for a, b in half]
        ring = [right * a + up * b for a, b in outline]
        near, far = start.dot(axis) + start.x, end.dot(axis) + start.x
        for first, second in pairwise([*ring, ring[0]]):
            points = [start + first, start + second, end + second, end + first]
            spread = (second - first).length() / max(width, height)
            uvs = [paint.uv(near, 0), paint.uv(near, spread), paint.uv(far, spread), paint.uv(far, 0)]
            self.facet(points, uvs, paint.color)
        cap = [paint.uv(a, 0.5 + b / height) for a, b in outline]
        self.facet([end + offset for offset in ring], cap, paint.color)
        self.facet([start + offset for offset in reversed(ring)], cap[::-1], paint.color)

    def lathe(
        self, base: Vec, axis: Vec, profile: Sequence[tuple[float, float]], sides: int = 16, paint: Paint = PLAIN
    ) -> None:
        """Turns (distance along the axis, radius) pairs about it. Under 8 sides are flat; gentle bends are smooth."""
        right, up = across(axis)
        angles = [math.tau * (i % sides + 0.5) / sides for i in range(sides + 1)]
        spokes = [right * math.cos(angle) + up * math.sin(angle) for angle in angles]
        slopes = [Vec(a[1] - b[1], b[0] - a[0], 0).unit() for a, b in pairwise(profile)]

        def vertex(segment: int, end: int, side: int, edge: int) -> Vertex:
            along, radius = profile[segment + end]
            slope, neighbour = slopes[segment], slopes[min(max(segment + 2 * end - 1, 0), len(slopes) - 1)]
            if slope.dot(neighbour) > 0.75:
                slope = slope + neighbour
            outward = spokes[side + edge] if sides >= 8 else (spokes[side] + spokes[side + 1]).unit()
            normal = (axis * slope.x + outward * slope.y).unit()
            uv = paint.uv(along + radius, abs(2 * (side + edge) / sides - 1))
            return Vertex(base + axis * along + spokes[side + edge] * radius, normal, uv, paint.color)

        for segment in range(len(slopes)):
            for side in range(sides):
                self.polygon([vertex(segment, end, side, edge) for end, edge in ((0, 0), (0, 1), (1, 1), (1, 0))])

    def rod(self, start: Vec, end: Vec, radii: tuple[float, float], sides: int = 8, paint: Paint = PLAIN) -> None:
        length = (end - start).length()
        self.lathe(start, (end - start).unit(), [(0, 0), (0, radii[0]), (length, radii[1]), (length, 0)], sides, paint)

    def ring(
        self,
        center: Vec,
        axis: Vec,
        radii: tuple[float, float],
        width: float,
        sides: int = 16,
        paint: Paint = PLAIN,
    ) -> None:
        (inner, outer), half = radii, width / 2
        section = [(-half, inner), (-half, outer), (half, outer), (half, inner), (-half, inner)]
        self.lathe(center, axis, section, sides, paint)

    def ball(self, center: Vec, radius: float, sides: int = 10, paint: Paint = PLAIN) -> None:
        angles = [math.pi * i / (sides // 2) for i in range(sides // 2 + 1)]
        profile = [(-radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
        self.lathe(center, Vec(0, 1, 0), profile, sides, paint)
