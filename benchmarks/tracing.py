"""How many pictures of each kind trace right, by a scorer that draws them with another renderer.

python benchmarks/tracing.py [FOLDER...]

With no folder, it scores each folder of pictures in ../shared/symbols. One whose name starts with "colour" is scored
as colour art. It needs the scorer in ../shared/tools, and `boardwright` and `rsvg-convert` on the path.
"""

import re
import subprocess
import sys
from pathlib import Path

from boardwright.cli.console import table
from boardwright.symbols.folder import PICTURES

SHARED = Path(__file__).resolve().parents[2] / "shared"
SCORER = SHARED / "tools/score-symbols"


def score(folder: Path) -> tuple[object, ...]:
    options = ["--colour"] if folder.name.startswith("colour") else []
    run = subprocess.run([SCORER, *options, folder], capture_output=True, text=True, check=False)
    if not (total := re.search(r"^(\d+) of (\d+) symbols match", run.stdout, re.MULTILINE)):
        sys.exit(f"{folder} was not scored:\n{run.stdout}{run.stderr}")
    misses = re.findall(r"^(.+?\.\w+): ", run.stdout, re.MULTILINE)
    right, count = map(int, total.groups())
    return folder.name, count, right, f"{right / count:.0%}", ", ".join(misses)


def has_pictures(folder: Path) -> bool:
    return any(file.suffix.lower() in PICTURES and ".expected" not in file.suffixes for file in folder.glob("*"))


if __name__ == "__main__":
    if not SCORER.is_file():
        sys.exit(f"The scorer is not part of this repository, and is not at {SCORER}.")
    folders = [Path(name).resolve() for name in sys.argv[1:]]
    folders = folders or sorted(filter(has_pictures, (SHARED / "symbols").iterdir()))
    table(("Folder", "Pictures", "Right", "Share", "Wrong"), [score(folder) for folder in folders])
