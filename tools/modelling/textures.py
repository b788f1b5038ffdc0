"""Procedural textures, as PNG files with a palette, which keeps them small."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Sequence
from functools import cache

Rgb = tuple[int, int, int]  # sRGB
SHADES = 56  # in each ramp of a palette
WOOD: list[Rgb] = [(38, 24, 14), (112, 74, 40), (176, 130, 78), (226, 190, 136)]
IRON: list[Rgb] = [(22, 23, 26), (92, 96, 104), (255, 255, 255)]
LEAF: list[Rgb] = [(30, 62, 26), (74, 124, 44), (158, 192, 78)]

CRATE_FRAME = 0.13  # the width of its battens, as a share of a side
CRATE_BRACE = 0.085  # half the height of the diagonal one
BOARDS = 7  # in the board texture, above one white band


def ramp(stops: Sequence[Rgb]) -> bytes:
    colors = bytearray()
    for index in range(SHADES):
        place = index / SHADES * (len(stops) - 1)
        low, high = stops[int(place)], stops[int(place) + 1]
        colors += bytes(round(a + (b - a) * (place % 1)) for a, b in zip(low, high, strict=True))
    return bytes(colors)


def shade(brightness: float, which_ramp: int = 0) -> int:
    return which_ramp * SHADES + min(max(int(brightness * SHADES), 0), SHADES - 1)


def encode_png(size: int, palette: bytes, pixel: Callable[[float, float], int], alphas: bytes = b"") -> bytes:
    places = [(i + 0.5) / size for i in range(size)]
    rows = b"".join(b"\0" + bytes(pixel(u, v) for u in places) for v in places)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE": palette,
        **({b"tRNS": alphas} if alphas else {}),
        b"IDAT": zlib.compress(rows, 9),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )


@cache
def lattice(x: int, y: int) -> float:
    return random.Random(f"{x} {y}").uniform(-1, 1)


def noise(u: float, y: float, cells: int) -> float:
    """Smooth noise between -1 and 1, with `cells` bumps in each unit of u, after which it repeats."""
    column, row = math.floor(u * cells), math.floor(y)
    across, down = (t * t * (3 - 2 * t) for t in (u * cells - column, y - row))
    top, bottom = (
        lattice(column % cells, line) * (1 - across) + lattice((column + 1) % cells, line) * across
        for line in (row, row + 1)
    )
    return top * (1 - down) + bottom * down


def grain(along: float, across: float, board: int) -> float:
    """The brightness of sawn wood: wandering growth rings, fibres, and a tone for each board."""
    across += 3.7 * board
    rings = (across * 42 + 2.4 * noise(along, across * 8, 2)) % 1
    fibres = noise(along, across * 230, 9)
    return 0.66 + 0.06 * lattice(board, -1) - 0.13 * rings**3 + 0.04 * fibres + 0.05 * noise(along, across * 14, 3)


def crevice(distance: float, reach: float) -> float:
    """How much light is left near a gap or an inner corner."""
    return 1 - math.exp(-abs(distance) / reach)


def crate_pixel(u: float, v: float) -> int:
    from_side, from_end = min(u, 1 - u), min(v, 1 - v)
    inset = min(from_side, from_end) - CRATE_FRAME
    off_brace = abs(u + v - 1) - CRATE_BRACE
    nails = [(0.045, 0.065), (0.095, 0.065), (0.065, 0.19), (0.065, 0.5), (0.5, 0.065)]
    if off_brace < 0:
        nails += [(0.19, 0.19), (0.5, 0.5)]
    to_nail = min(math.dist((from_side, from_end), nail) for nail in nails)
    if to_nail < 0.009:
        return shade(0.5 - 30 * to_nail, 1)

    if inset < 0:
        level = from_end < CRATE_FRAME
        wood = grain(u, v, 1 + (v > 0.5)) if level else grain(v, u, 3 + (u > 0.5))
        wood = (wood + 0.08) * (0.55 + 0.45 * crevice(from_end - CRATE_FRAME, 0.003))
        wood *= 0.72 + 0.28 * crevice(min(from_side, from_end), 0.008)
    elif off_brace < 0:
        wood = (grain((u - v) * 0.7, (u + v) * 0.7, 5) + 0.05) * (0.6 + 0.4 * crevice(inset, 0.005))
    else:
        plank, within = divmod((v - CRATE_FRAME) / (1 - 2 * CRATE_FRAME) * 5, 1)
        wood = (grain(u, v, 6 + int(plank)) - 0.05) * (0.2 + 0.8 * crevice(min(within, 1 - within), 0.022))
        wood *= 0.55 + 0.45 * crevice(min(inset, off_brace * 0.7), 0.022)
    return shade(wood * (0.6 + 0.4 * crevice(to_nail - 0.009, 0.004)))


def crate_png() -> bytes:
    return encode_png(512, ramp(WOOD) + ramp(IRON), crate_pixel)


def board_band(board: int) -> tuple[float, float]:
    """The range of v that shows one board. The band after the last is white, for parts that are only tinted."""
    margin = 0.4 if board == BOARDS else 0.06
    return (board + margin) / (BOARDS + 1), (board + 1 - margin) / (BOARDS + 1)


def boards_png() -> bytes:
    def pixel(u: float, v: float) -> int:
        board = int(v * (BOARDS + 1))
        return shade(1, 1) if board == BOARDS else shade(grain(u, v, board))

    return encode_png(256, ramp(WOOD) + ramp(IRON), pixel)


def leaves_png() -> bytes:
    """A rosette of leaves on a clear ground. The middle is solid."""
    chance = random.Random(7)
    leaves = [
        (reach * math.cos(angle), reach * math.sin(angle), angle + chance.uniform(-0.5, 0.5), chance.uniform(-0.1, 0.1))
        for reach, count in ((0.02, 3), (0.17, 7), (0.33, 11))
        for angle in (math.tau * (i + chance.uniform(0, 0.5)) / count for i in range(count))
    ]

    def pixel(u: float, v: float) -> int:
        for x, y, angle, tone in leaves:
            dx, dy = u - 0.5 - x, v - 0.5 - y
            along = (dx * math.cos(angle) + dy * math.sin(angle)) / 0.155
            across = (dy * math.cos(angle) - dx * math.sin(angle)) / 0.068
            if abs(across) < 1 - along * along:
                return shade(0.6 + tone + 0.16 * along + math.copysign(0.06, across))
        return shade(0.55, 1)  # clear, but green, so that filtering leaves no dark fringe

    return encode_png(128, ramp(LEAF) * 2, pixel, bytes([255] * SHADES + [0] * SHADES))
