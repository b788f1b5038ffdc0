"""Paints for the board texture."""

from . import textures
from .mesh import WHITE, Color, Paint


def board(number: int, color: Color = WHITE) -> Paint:
    return Paint(color, textures.board_band(number % textures.BOARDS))


def solid(color: Color) -> Paint:
    return Paint(color, textures.board_band(textures.BOARDS))


IRON = solid((0.045, 0.047, 0.055))
DARK_WOOD: Color = (0.5, 0.42, 0.38)
RED_PAINT: Color = (0.8, 0.16, 0.16)
