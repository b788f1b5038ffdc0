"""Writes meshes as binary glTF 2.0."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from .mesh import WHITE, Material, Mesh

Json = dict[str, Any]
COMPONENT_TYPES = {"f": 5126, "H": 5123}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963


class Document:
    def __init__(self) -> None:
        self.sections: defaultdict[str, list[Json]] = defaultdict(list)
        self.binary = b""

    def add(self, section: str, entry: Json) -> int:
        self.sections[section].append(entry)
        return len(self.sections[section]) - 1

    def view(self, data: bytes, **fields: int) -> int:
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)} | fields)
        self.binary += data + bytes(-len(data) % 4)
        return index

    def accessor(self, rows: Sequence[Iterable[float]], kind: str, code: str = "f") -> int:
        layout = struct.Struct(f"<{len(list(rows[0]))}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        columns = list(zip(*layout.iter_unpack(data), strict=True))
        entry = {
            "bufferView": self.view(data, target=INDEX_BUFFER if kind == "SCALAR" else VERTEX_BUFFER),
            "componentType": COMPONENT_TYPES[code],
            "count": len(rows),
            "type": kind,
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self.add("accessors", entry)

    def material(self, material: Material) -> int:
        surface: Json = {
            "baseColorFactor": [*material.color, 1],
            "roughnessFactor": material.roughness,
            "metallicFactor": material.metallic,
        }
        if material.png:
            image = self.add("images", {"bufferView": self.view(material.png), "mimeType": "image/png"})
            surface["baseColorTexture"] = {"index": self.add("textures", {"source": image})}
        entry = {
            "name": material.name,
            "pbrMetallicRoughness": surface,
            "emissiveFactor": material.emissive,
            "alphaMode": "MASK" if material.cutout else "OPAQUE",
        }
        return self.add("materials", entry)

    def node(self, mesh: Mesh, material: int) -> int:
        attributes = {
            "POSITION": self.accessor([vertex.position for vertex in mesh.vertices], "VEC3"),
            "NORMAL": self.accessor([vertex.normal for vertex in mesh.vertices], "VEC3"),
        }
        if mesh.material.png:
            attributes["TEXCOORD_0"] = self.accessor([vertex.uv for vertex in mesh.vertices], "VEC2")
        if any(vertex.color != WHITE for vertex in mesh.vertices):
            attributes["COLOR_0"] = self.accessor([vertex.color for vertex in mesh.vertices], "VEC3")
        indices = self.accessor([[index] for index in mesh.indices], "SCALAR", "H")
        primitive = {"attributes": attributes, "indices": indices, "material": material}
        index = self.add("meshes", {"name": mesh.name, "primitives": [primitive]})
        return self.add("nodes", {"name": mesh.name, "mesh": index})


def encode_glb(meshes: Sequence[Mesh]) -> bytes:
    document = Document()
    materials = {material: document.material(material) for material in dict.fromkeys(m.material for m in meshes)}
    document.add("scenes", {"nodes": [document.node(mesh, materials[mesh.material]) for mesh in meshes]})
    document.add("buffers", {"byteLength": len(document.binary)})
    root: Json = {"asset": {"version": "2.0", "generator": "carom"}, "scene": 0, **document.sections}
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(document.binary), b"BIN\0") + document.binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
