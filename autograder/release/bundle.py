"""``sna-teach bundle``: a zip from which a student can work, and which holds no answers."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from sna_helpers import paths
from sna_helpers.checking.cases import CASES_FILE, FILES
from sna_helpers.files import files_in, replacing

from ..authoring.kit import Kit

# Every bundle unpacks to the same folder, so that a later one adds to an earlier one.
TOP = "sna-course"
INSTRUCTORS_ONLY = ("nbgrader", "pytest", "landlock", "pyseccomp", "filelock", "latex2mathml")


def _contents(kit: Kit, chapters: Sequence[str]) -> Iterator[tuple[Path, Path]]:
    """Each file, and the folder that its name in the zip is relative to."""
    package = Path(paths.__file__).resolve().parent
    yield from (
        (path, package.parent)
        for path in files_in(package)
        if "_course" not in path.relative_to(package).parts
    )
    yield from ((path, paths.ROOT) for path in files_in(paths.DATA) if path.suffix != ".py")
    yield from ((paths.ROOT / name, paths.ROOT) for name in ("start.py", "LICENSE"))
    for chapter in chapters:
        kit.cases(chapter)
        folder = kit.notebooks / chapter
        for path in kit.student_copy(chapter), folder / CASES_FILE, *files_in(folder / FILES):
            yield path, kit.notebooks.parent


def bundle(kit: Kit, typed: Sequence[str], output: Path) -> None:
    chapters = kit.chosen(typed)
    if output.suffix.lower() != ".zip":
        raise ValueError(f"The bundle is a zip, so name it {output.with_suffix('.zip')}.")
    lines = (paths.ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    requirements = "".join(line for line in lines if not line.startswith(INSTRUCTORS_ONLY))
    with (
        replacing(output) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for path, base in _contents(kit, chapters):
            archive.write(path, f"{TOP}/{path.relative_to(base).as_posix()}")
        for path in files_in(Path(__file__).with_name("bundle_files")):
            archive.write(path, f"{TOP}/{path.name}")
        archive.writestr(f"{TOP}/requirements.txt", requirements)
    print(f"{output}: {', '.join(chapters)} ({output.stat().st_size / 2**20:.1f} MB)")
