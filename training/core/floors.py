"""Floors: the least that each figure may be, kept with a digest of the data that it was measured on."""

import json
import math
from pathlib import Path

_MARGIN = 0.002  # A new floor is this far below its figure, so that one offer does not break it.


def check(path: Path, figures: dict[str, float], corpus: str) -> bool:
    """Print each figure beside its floor. Every figure is a share, and higher is better."""
    saved = _read(path)
    floors, passed = saved["floors"], True
    for name in dict.fromkeys([*figures, *floors]):
        if name not in figures:
            line, is_fine = "no longer measured", False
        elif name not in floors:
            line, is_fine = f"{figures[name]:.3f}  no floor", False
        else:
            line, is_fine = f"{figures[name]:.3f}  floor {floors[name]:.3f}", figures[name] >= floors[name]
        print(f"  {name:52} {line}{'' if is_fine else '  FAILED'}")
        passed &= is_fine
    if saved["corpus"] != corpus:
        print("  The floors were not set on this data. Check the figures, then run again with --update.")
    return passed and saved["corpus"] == corpus


def update(path: Path, figures: dict[str, float], corpus: str, allow_lower: bool) -> bool:
    """Raise the floors to the figures. If one would fall or go, change nothing unless that is allowed."""
    old = _read(path)["floors"]
    lowered = [name for name, floor in old.items() if figures.get(name, -math.inf) < floor]
    if lowered and not allow_lower:
        print(f"  Refused to lower or drop a floor without --allow-lower: {'; '.join(lowered)}.")
        return False
    floors = {name: _floor(figure) for name, figure in figures.items()}
    floors |= {name: max(floor, floors[name]) for name, floor in old.items() if name not in lowered}
    content = json.dumps({"corpus": corpus, "floors": floors}, indent=2, ensure_ascii=False)
    path.write_text(content + "\n", encoding="utf-8")
    return True


def _floor(figure: float) -> float:
    return 1.0 if figure == 1 else math.floor((figure - _MARGIN) * 1000) / 1000


def _read(path: Path) -> dict:
    return json.loads(path.read_bytes()) if path.exists() else {"corpus": None, "floors": {}}
