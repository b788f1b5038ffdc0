#!/usr/bin/env python3
"""Writes the demo and the example scenes into assets/, or into the folder that is given."""

import json
import sys
from pathlib import Path

from staging import mechanics, scripted, structures
from staging.crossing import crossing
from staging.demo import demo
from staging.driving import hover_car, race_track
from staging.toys import raft, vortex
from staging.walking import obstacle_course


def to_json(value: object, indent: str = "") -> str:
    """JSON with one thing to a line: a section, or a list of objects, is spread out and all else is kept together."""
    inner = indent + "  "
    if isinstance(value, dict):
        spread = len(indent) <= 2 and any(isinstance(item, dict) for item in value.values())
        items = [f"{json.dumps(key)}: {to_json(item, inner if spread else indent)}" for key, item in value.items()]
        brackets = "{}"
    elif isinstance(value, (list, tuple)):
        spread = any(isinstance(item, dict) for item in value)
        items = [to_json(item, inner) for item in value]
        brackets = "[]"
    else:
        return f"{round(value, 6) + 0:.7g}" if isinstance(value, float) else json.dumps(value)
    content = f"\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}" if spread else ", ".join(items)
    return brackets[0] + content + brackets[1]


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "assets"
    scenes = {
        "demo": demo(),
        "magnets": mechanics.magnets(),
        **{f"orbit-{name}": mechanics.orbit(name)
           for name in ("explicit-euler", "semi-implicit-euler", "verlet", "rk4")},
        "cradle": mechanics.cradle(),
        "billiards": mechanics.billiards(),
        "dominoes": mechanics.dominoes(),
        "wrecking-ball": mechanics.wrecking_ball(),
        "ragdoll": mechanics.ragdoll(),
        "tumbling-plate": mechanics.tumbling_plate(),
        "breaking-bridge": structures.breaking_bridge(),
        "floating-bridge": structures.floating_bridge(),
        "crossing": crossing(),
        "flag": structures.flag(),
        "obstacle-course": obstacle_course(),
        "race-track": race_track(),
        "hover-car": hover_car(),
        "vortex": vortex(),
        "raft": raft(),
        "structures/walker": scripted.walker_structure(),
        "walker": scripted.walker(),
        "denting-crate": scripted.denting_crate(),
        "exploding-crate": scripted.exploding_crate(),
    }
    for name, scene in scenes.items():
        text = to_json({"format": "carom-scene", "version": 1, **scene})
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
