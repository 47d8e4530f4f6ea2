"""``sna-teach init``: a kit of one's own."""

import shutil
from pathlib import Path

from sna_helpers import paths

from .kit import Kit


def init(folder: Path) -> None:
    source, target = Kit.installed(), Kit.at(folder)
    config = folder / "nbgrader_config.py"
    if taken := [path for path in (*vars(target).values(), config) if path.exists()]:
        raise ValueError(f"{taken[0]} is already there, and was left as it is. Name a new folder.")
    clutter = shutil.ignore_patterns(".*", "__pycache__")
    for part, destination in vars(target).items():
        shutil.copytree(
            getattr(source, part), destination, ignore=clutter, copy_function=shutil.copyfile
        )
    shutil.copyfile(paths.ROOT / config.name, config)
    print(f"Masters, with the model answers and marking schemes: {target.solutions}")
    print(f"Declarations of the exercises: {target.exercises}")
    print(f"After a change, run `sna-teach release` in {folder}.")
