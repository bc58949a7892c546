"""`benches/compare --folder DIR`: runs the timeline, armature and loading rows on each animated file of a folder."""

import json
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).parent.parent
STAND_IN = ROOT / "demo-sdl/assets/battle/figures.png"
TARGETS = {"timeline-nodes": 4, "load-csb": 2, "armature-nodes": 5}


@dataclass
class Inspected:
    kind: str
    format: str
    warnings: str


def inspect(file: Path) -> Inspected:
    done = subprocess.run(
        [ROOT / "target/debug/celfray", "inspect", "--json", file], capture_output=True, errors="replace"
    )
    facts = json.loads(done.stdout) if done.returncode == 0 else {}
    return Inspected(facts.get("kind", ""), facts.get("format", ""), done.stderr)


def add_image(path: Path, folder: Path) -> None:
    """A file may name any path, and nothing is written outside the copy."""
    if path.resolve().is_relative_to(folder) and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(STAND_IN, path)


def add_sheet(path: Path, frames: list[str], folder: Path) -> None:
    if not path.resolve().is_relative_to(folder):
        return
    frame = {"frame": "{{0,0},{96,96}}", "offset": "{0,0}", "rotated": False, "sourceSize": "{96,96}"}
    add_image(path.with_suffix(".png"), folder)
    metadata = {"format": 2, "textureFileName": path.with_suffix(".png").name}
    path.write_bytes(plistlib.dumps({"frames": dict.fromkeys(frames, frame), "metadata": metadata}))


def add_missing_art(file: Path, folder: Path) -> None:
    """Looking for a file that is not there slows the engine."""
    warnings = inspect(file).warnings
    for image in re.findall(r"no readable image file `(.*?)`", warnings):
        add_image(file.parent / image, folder)
    for sheet in re.findall(r"it needs `(.*?\.plist)`", warnings):
        add_sheet(file.parent / sheet, re.findall(r"there is no frame `(.*?)`", warnings), folder)
    for sheet in file.parent.rglob("*.plist"):
        add_image(sheet.with_suffix(".png"), folder)


def rows_for(file: Path) -> list[str]:
    """The arguments that measure it; none unless it is of a format that the engine plays."""
    facts = inspect(file)
    if facts.kind == "timeline" and facts.format == "Cocos Studio csb":
        return ["--timeline", str(file), "timeline-nodes", "load-csb"]
    return ["--armature", str(file), "armature-nodes"] if facts.kind == "armature" else []


def main(folder: Path, command: list[str]) -> None:
    ratios: dict[str, list[tuple[float, Path]]] = defaultdict(list)
    for file in sorted(folder.rglob("*")):
        rows = rows_for(file) if file.suffix in (".csb", ".ExportJson", ".json", ".xml") else []
        if not rows:
            continue
        add_missing_art(file, folder)
        # In a process of its own, since the engine crashes on some.
        done = subprocess.run([*command, "--json", *rows], capture_output=True, errors="replace")
        name = file.relative_to(folder)
        for row in map(json.loads, done.stdout.splitlines()):
            ratios[row["row"]].append((row["ratio"], name))
            print(
                f"{row['row']:15} {row['ours']:9.3f} {row['peer']:9.3f} {row['unit']} {row['ratio']:6.2f}  {name}",
                flush=True,
            )
        if done.returncode != 0:
            causes = re.findall(r"^compare: (.*)", done.stderr, re.MULTILINE) or ["it crashed"]
            print(f"left out: {name}: {causes[0]}", flush=True)
    for row, measured in ratios.items():
        mean = geometric_mean(ratio for ratio, _ in measured)
        (worst, worst_file), (best, _) = min(measured), max(measured)
        print(
            f"{row}: mean {mean:.2f} (target {TARGETS[row]}) over {len(measured)} files, from {worst:.2f} to {best:.2f}"
        )
        print(f"  worst: {worst_file}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        main(shutil.copytree(sys.argv[1], Path(work).resolve() / "files", copy_function=shutil.copyfile), sys.argv[2:])
