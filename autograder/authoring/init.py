"""``sna-teach init``: a kit of one's own."""

from pathlib import Path

from sna_helpers.files import files_in, write_whole

from .checksums import CONFIG, checksums_of, scoring_of, source_files, write_checksums
from .kit import Kit


def init(folder: Path) -> None:
    installed, kit = Kit.installed(), Kit.at(folder)
    for path in kit.solutions, kit.exercises, kit.notebooks, kit.checksums, folder / CONFIG:
        if path.exists():
            raise ValueError(f"{path} is already there, and was left as it is. Name a new folder.")
    sources = source_files(installed)
    for name, data in sources.items():
        write_whole(folder / name, data)
    for path in files_in(installed.notebooks):
        write_whole(kit.notebooks / path.relative_to(installed.notebooks), path.read_bytes())
    checksums = {name: checksums_of(name, data) for name, data in sources.items()}
    for chapter in installed.chapters:
        checksums |= scoring_of(chapter)
    write_checksums(kit.checksums, checksums)
    print(f"Masters, with the model answers and marking schemes: {kit.solutions}")
    print(f"Declarations of the exercises: {kit.exercises}")
    print(f"After a change, run `sna-teach release` in {folder}.")
