#!/usr/bin/env python3
"""Builds the models in assets/models: make_models.py [FOLDER]"""

import math
import random
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from modelling import figure, textures
from modelling.car import car_paint, car_trim, car_wheel
from modelling.course import gate, slat
from modelling.glb import encode_glb
from modelling.mesh import WHITE, Color, Material, Mesh, Paint, Vertex
from modelling.structures import bridge, flag, pontoons
from modelling.timber import DARK_WOOD, IRON, RED_PAINT, board
from modelling.track import race_track
from modelling.vector import ORIGIN, Vec, X, Y, Z, across, even_directions, random_direction

SIDES = (-1, 1)


def add_crate_side(mesh: Mesh, normal: Vec) -> None:
    """A frame and a diagonal brace, with two sunken triangles of planks between them."""
    right, up = across(normal)

    def facet(corners: Sequence[tuple[float, float, float]]) -> None:
        points = [right * x + up * y + normal * (0.5 - depth) for x, y, depth in corners]
        mesh.facet(points, [(0.5 + x, 0.5 - y) for x, y, _ in corners])

    inner, brace, depth = 0.5 - textures.CRATE_FRAME, textures.CRATE_BRACE, 0.03
    half_brace = [(-inner, -inner), (brace - inner, -inner), (inner, inner - brace)]
    bottom = [(-0.5, -0.5), (0.5, -0.5), (inner, -inner), half_brace[1], (-inner, -inner)]
    upright = [(0.5, -0.5), (0.5, 0.5), (inner, inner), half_brace[2], (inner, -inner)]
    facet([(side * x, side * y, 0) for side in SIDES for x, y in half_brace])
    for side in SIDES:
        for batten in (bottom, upright):
            facet([(side * x, side * y, 0) for x, y in batten])
        rim = [(side * x, side * y, 0.0) for x, y in (half_brace[1], (inner, -inner), half_brace[2])]
        middle_x, middle_y = (sum(corner[axis] for corner in rim) / 3 for axis in (0, 1))
        floor = [(x + 0.04 * (middle_x - x), y + 0.04 * (middle_y - y), depth) for x, y, _ in rim]
        facet(floor)
        for i in range(3):
            facet([rim[i - 1], rim[i], floor[i], floor[i - 1]])


def crate() -> list[Mesh]:
    """A 1 m cube about the origin. It is one mesh, so that it collides as one box."""
    mesh = Mesh("crate", Material("crate", png=textures.crate_png()))
    for axis in (X, Y, Z):
        for side in SIDES:
            add_crate_side(mesh, axis * side)
    return [mesh]


def cart_wheel(name: str, wood: Material, center: Vec) -> Mesh:
    wheel = Mesh(name, wood)
    wheel.ring(center, X, (0.485, 0.5 / math.cos(math.pi / 24)), 0.07, 24, IRON)
    wheel.ring(center, X, (0.415, 0.485), 0.06, 24, board(2, RED_PAINT))
    hub = [(-0.08, 0), (-0.08, 0.05), (-0.04, 0.085), (0.04, 0.085), (0.08, 0.05), (0.08, 0.0)]
    wheel.lathe(center, X, hub, 10, board(3, DARK_WOOD))
    wheel.rod(center - X * 0.1, center + X * 0.1, (0.028, 0.028), 6, IRON)
    for spoke in range(10):
        outward = Vec(0, math.sin(math.tau * spoke / 10), math.cos(math.tau * spoke / 10))
        wheel.lathe(center, outward, [(0.07, 0.026), (0.42, 0.018)], 8, board(spoke, RED_PAINT))
    return wheel


def cart_bed(wood: Material) -> Mesh:
    bed = Mesh("bed", wood)
    for plank in range(6):
        x = (plank - 2.5) * 0.165
        bed.beam(Vec(x, 0.64, -0.62), Vec(x, 0.64, 0.95), 0.158, 0.035, board(plank))
    for side in SIDES:
        bed.beam(Vec(side * 0.38, 0.58, -0.62), Vec(side * 0.38, 0.58, 0.98), 0.07, 0.085, board(1, DARK_WOOD))
        for row in range(3):
            x, y = side * 0.49, 0.73 + 0.135 * row
            bed.beam(Vec(x, y, -0.64), Vec(x, y, 0.97), 0.03, 0.115, board(2 * row + side))
            z = 0.165 + side * 0.77
            bed.beam(Vec(-0.475, y, z), Vec(0.475, y, z), 0.03, 0.115, board(3 * row + side))
        for z in (-0.56, 0.165, 0.89):
            bed.beam(Vec(side * 0.525, 0.58, z), Vec(side * 0.525, 1.11, z), 0.045, 0.065, board(4, DARK_WOOD))
            for y in (0.73, 1.0):
                bed.lathe(Vec(side * 0.547, y, z), X * side, [(0, 0.015), (0.01, 0)], 6, IRON)
    bed.beam(Vec(-0.58, 0.53, 0.32), Vec(0.58, 0.53, 0.32), 0.08, 0.1, board(5, DARK_WOOD))
    return bed


def cart_handles(wood: Material) -> Mesh:
    handles = Mesh("handles", wood)
    for side in SIDES:
        handles.beam(Vec(side * 0.38, 0.58, -0.6), Vec(side * 0.33, 0.76, -1.5), 0.06, 0.07, board(side, DARK_WOOD))
    handles.rod(Vec(-0.42, 0.747, -1.43), Vec(0.42, 0.747, -1.43), (0.022, 0.022), 8, board(3))
    return handles


def cart_legs(wood: Material) -> Mesh:
    legs = Mesh("legs", wood)
    for side in SIDES:
        foot = Vec(side * 0.38, 0, -0.52)
        legs.beam(foot + Y * 0.05, foot + Y * 0.55, 0.06, 0.06, board(side, DARK_WOOD))
        legs.beam(foot, foot + Y * 0.06, 0.07, 0.07, IRON)
    legs.beam(Vec(-0.38, 0.24, -0.52), Vec(0.38, 0.24, -0.52), 0.035, 0.06, board(2, DARK_WOOD))
    return legs


def barrel(name: str, wood: Material, base: Vec, height: float) -> Mesh:
    mesh = Mesh(name, wood)

    def radius(share: float) -> float:
        return height * (0.3 + 0.3 * share * (1 - share))

    staves = [(height * step / 5, radius(step / 5)) for step in range(6)]
    lid = [(height, radius(1) - 0.02), (height - 0.03, radius(1) - 0.02), (height - 0.03, 0)]
    mesh.lathe(base, Y, staves + lid, 16, Paint((0.8, 0.68, 0.6), (0.01, 0.86)))
    for share in (0.06, 0.3, 0.66, 0.88):
        hoop = [(height * part, radius(part) + 0.005) for part in (share, share + 0.055)]
        mesh.lathe(base, Y, hoop, 16, IRON)
    return mesh


def cart() -> list[Mesh]:
    """A hand cart 2.5 m long that stands on two wheels and two legs, with its handles towards -Z."""
    wood = Material("boards", png=textures.boards_png())
    return [
        cart_bed(wood),
        cart_wheel("left wheel", wood, Vec(-0.65, 0.5, 0.32)),
        cart_wheel("right wheel", wood, Vec(0.65, 0.5, 0.32)),
        cart_handles(wood),
        cart_legs(wood),
        barrel("barrel", wood, Vec(0.14, 0.655, 0.52), 0.8),
        barrel("keg", wood, Vec(-0.17, 0.655, -0.17), 0.62),
    ]


def launcher() -> list[Mesh]:
    """Half a metre long. The barrel lies along the Z axis, with the muzzle at z = -0.3."""
    shell = Mesh("shell", Material("orange enamel", (0.85, 0.24, 0.03), roughness=0.35))
    steel = Mesh("barrel", Material("steel", (0.5, 0.53, 0.58), roughness=0.35, metallic=0.6))
    trim = Mesh("grip", Material("rubber", (0.03, 0.033, 0.04), roughness=0.6))
    glow = Mesh("coils", Material("coil", (0.02, 0.2, 0.3), emissive=(0.1, 0.75, 1)))
    forward = Z * -1

    body = [(-0.17, 0), (-0.17, 0.04), (-0.155, 0.052), (-0.12, 0.058), (0.02, 0.058), (0.06, 0.05), (0.06, 0.0)]
    shell.lathe(ORIGIN, forward, body, 24)
    shell.lathe(ORIGIN, forward, [(0.225, 0.036), (0.24, 0.048), (0.285, 0.054), (0.285, 0.04)], 24)
    steel.lathe(ORIGIN, forward, [(0.05, 0.038), (0.29, 0.038), (0.29, 0.033), (0.1, 0.033), (0.1, 0)], 24)
    steel.lathe(ORIGIN, forward, [(-0.2, 0.016), (-0.2, 0.026), (-0.19, 0.034), (-0.17, 0.036)], 24)
    glow.lathe(ORIGIN, forward, [(-0.203, 0), (-0.2, 0.016)], 24)
    trim.ring(forward * 0.292, Z, (0.037, 0.056), 0.016, 24)
    for along in (-0.11, 0.015):
        trim.ring(forward * along, Z, (0.056, 0.061), 0.016, 24)
    for along in (0.095, 0.14, 0.185):
        glow.ring(forward * along, Z, (0.037, 0.044), 0.014, 24)
        trim.ring(forward * (along + 0.014), Z, (0.037, 0.047), 0.012, 24)

    for side in SIDES:
        steel.rod(Vec(side * 0.047, -0.018, -0.03), Vec(side * 0.047, -0.018, -0.25), (0.005, 0.005))
        trim.beam(Vec(side * 0.056, 0.008, 0.088), Vec(side * 0.056, 0.008, 0.008), 0.012, 0.03)
        for z in (0.024, 0.048, 0.072):
            glow.beam(Vec(side * 0.061, 0.008, z - 0.008), Vec(side * 0.061, 0.008, z + 0.008), 0.005, 0.012)
        trim.beam(Vec(side * 0.009, 0.066, 0.1), Vec(side * 0.009, 0.084, 0.1), 0.005, 0.01)
    steel.beam(Vec(0, 0.063, 0.125), Vec(0, 0.063, -0.03), 0.022, 0.012)
    trim.beam(Vec(0, 0.048, -0.268), Vec(0, 0.078, -0.274), 0.005, 0.014)
    glow.ball(Vec(0, 0.08, -0.274), 0.0045, 8)

    trim.beam(Vec(0, -0.045, 0.075), Vec(0, -0.175, 0.12), 0.036, 0.05)
    shell.beam(Vec(0, -0.172, 0.119), Vec(0, -0.186, 0.124), 0.042, 0.06)
    steel.beam(Vec(0, -0.055, 0.03), Vec(0, -0.088, 0.022), 0.008, 0.008)
    for start, end in pairwise([Vec(0, -0.052, -0.015), Vec(0, -0.102, 0), Vec(0, -0.106, 0.08)]):
        trim.beam(start, end, 0.014, 0.007)
    return [shell, steel, trim, glow]


def foliage(clumps: Sequence[tuple[Vec, float]], leaf_size: float, tint: Color) -> Mesh:
    """Cards of leaves around solid cores. Their normals point out of the clump, so it is lit as one soft mass."""
    mesh = Mesh("leaves", Material("leaves", roughness=0.9, png=textures.leaves_png(), cutout=True))
    chance = random.Random(len(clumps))
    for center, radius in clumps:
        mesh.ball(center, 0.64 * radius, 8, Paint((0.4 * tint[0], 0.45 * tint[1], 0.4 * tint[2]), (0.5, 0.5), repeats=0))
        for outward in even_directions(round(30 * (radius / leaf_size) ** 2)):
            place = center + outward * (radius * chance.uniform(0.75, 0.95))
            buried = any((place - other).length() < 0.64 * size for other, size in clumps)
            if place.y > 0.25 * leaf_size and not buried:
                add_leaf_card(mesh, place, outward, leaf_size, tint, chance)
    return mesh


def add_leaf_card(mesh: Mesh, place: Vec, outward: Vec, size: float, tint: Color, chance: random.Random) -> None:
    facing = (outward + random_direction(chance) * 0.65).unit()
    right = facing.cross(random_direction(chance)).unit() * size
    up = facing.cross(right)
    light = min(0.74 + 0.2 * outward.y + chance.uniform(-0.12, 0.12), 1)
    color = (tint[0] * light * chance.uniform(0.8, 1), tint[1] * light, tint[2] * light)
    normal = (outward + Y * 0.5 + facing * 0.3).unit()
    uvs = [(0, 0), (1, 0), (1, 1), (0, 1)]
    points = [place + right * (u - 0.5) + up * (v - 0.5) for u, v in uvs]
    corners = [Vertex(Vec(at.x, max(at.y, 0), at.z), normal, uv, color) for at, uv in zip(points, uvs, strict=True)]
    # Two faces rather than a two-sided one, whose back would be lit as if it faced into the clump.
    mesh.polygon(corners)
    mesh.polygon(corners[::-1])


def bush() -> list[Mesh]:
    clumps = [(Vec(0, 0.48, 0), 0.58), (Vec(0.46, 0.28, 0.14), 0.43), (Vec(-0.43, 0.29, 0.2), 0.45)]
    return [foliage([*clumps, (Vec(-0.02, 0.27, -0.43), 0.42)], 0.36, (0.8, 0.95, 0.9))]


def tree() -> list[Mesh]:
    """About 5 m tall."""
    clumps = [(Vec(0.05, 4.0, 0), 1.1)]
    for limb, (reach, height, radius) in enumerate([(1.1, 3.0, 0.9), (0.95, 3.4, 0.85), (1.2, 2.9, 0.8)] * 2):
        angle = math.tau * limb / 6 + 0.3 * math.sin(limb)
        clumps.append((Vec(reach * math.cos(angle), height + 0.04 * limb, reach * math.sin(angle)), radius))

    trunk = Mesh("trunk", Material("bark", (0.3, 0.3, 0.36), roughness=1, png=textures.boards_png()))
    bark = Paint(band=(0.01, 0.3))
    trunk.lathe(ORIGIN, Y, [(0, 0.34), (0.14, 0.25), (0.5, 0.19), (1.8, 0.155), (3.6, 0.05)], 10, bark)
    for center, _ in clumps[1:]:
        fork = Y * (center.y - 1.5)
        elbow = Vec(0.55 * center.x, center.y - 0.95, 0.55 * center.z)
        trunk.lathe(fork, (elbow - fork).unit(), [(0, 0.095), ((elbow - fork).length() + 0.02, 0.062)], 8, bark)
        trunk.lathe(elbow, (center - elbow).unit(), [(-0.02, 0.062), ((center - elbow).length(), 0.03)], 8, bark)
    return [trunk, foliage(clumps, 0.72, WHITE)]


def lamp() -> list[Mesh]:
    """A street lamp whose lantern is centred at y = 2.9."""
    iron = Material("cast iron", (0.03, 0.045, 0.045), roughness=0.45, metallic=0.2)
    post, frame = Mesh("post", iron), Mesh("lantern", iron)
    glass = Mesh("glass", Material("lit glass", (0.9, 0.8, 0.55), roughness=0.3, emissive=(1, 0.78, 0.42)))

    plinth = [(0, 0), (0, 0.16), (0.07, 0.16), (0.11, 0.115), (0.16, 0.1), (0.62, 0.085), (0.63, 0.105), (0.68, 0.105)]
    shaft = [(0.7, 0.075), (0.82, 0.052), (2.5, 0.034), (2.51, 0.055), (2.55, 0.055), (2.58, 0.03), (2.68, 0.03)]
    post.lathe(ORIGIN, Y, plinth + shaft, 12)
    post.ring(Y * 1.1, Y, (0.04, 0.064), 0.035, 12)

    frame.lathe(ORIGIN, Y, [(2.65, 0.03), (2.72, 0.115), (2.75, 0.125), (2.75, 0)], 6)
    frame.lathe(ORIGIN, Y, [(3.05, 0), (3.05, 0.225), (3.075, 0.225), (3.17, 0.08), (3.22, 0.03), (3.25, 0)], 6)
    frame.ball(Y * 3.26, 0.03, 8)
    glass.lathe(ORIGIN, Y, [(2.75, 0.105), (3.05, 0.18)], 6)
    right, up = across(Y)
    for corner in range(6):
        angle = math.tau * (corner + 0.5) / 6
        outward = right * math.cos(angle) + up * math.sin(angle)
        frame.rod(Y * 2.745 + outward * 0.107, Y * 3.055 + outward * 0.183, (0.011, 0.011), 4)
    return [post, frame, glass]


def main(folder: Path) -> None:
    (folder / "built_in").mkdir(parents=True, exist_ok=True)
    for build in (crate, cart, launcher, bush, tree, lamp, bridge, pontoons, flag, race_track, gate, slat):
        (folder / f"{build.__name__}.glb").write_bytes(encode_glb(build()))
    for build in (car_paint, car_trim, car_wheel, *figure.PARTS):
        (folder / "built_in" / f"{build.__name__}.glb").write_bytes(encode_glb(build()))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "assets" / "models")
