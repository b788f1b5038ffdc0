"""Points and directions in space."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec:
    x: float
    y: float
    z: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())


ORIGIN, X, Y, Z = Vec(0, 0, 0), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


def across(axis: Vec) -> tuple[Vec, Vec]:
    """Right and up for someone who looks back along a unit axis, as level as they can be."""
    right = (Y if abs(axis.y) < 0.99 else Z).cross(axis).unit()
    return right, axis.cross(right)


def random_direction(chance: random.Random) -> Vec:
    height, angle = chance.uniform(-1, 1), chance.uniform(0, math.tau)
    radius = math.sqrt(1 - height * height)
    return Vec(radius * math.cos(angle), height, radius * math.sin(angle))


def even_directions(count: int) -> Iterator[Vec]:
    """A spiral that turns by the golden angle, which leaves no bare patch."""
    for index in range(count):
        height, angle = 1 - (2 * index + 1) / count, index * math.pi * (3 - math.sqrt(5))
        radius = math.sqrt(1 - height * height)
        yield Vec(radius * math.cos(angle), height, radius * math.sin(angle))
