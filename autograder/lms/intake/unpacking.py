"""List every file in a folder or zip, and copy those that may be notebooks to the staging folder.

Each file is read once, one at a time. No path from the input is ever used to write.
"""

import hashlib
import itertools
import os
import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from sna_helpers.paths import BEFORE_UPDATE

from ..status import Status

MB = 10**6
MAX_NOTEBOOK = 50 * MB
MAX_TOTAL = 20_000 * MB
MAX_FILES = 200_000
MAX_NESTING = 4
# A zip inside the input may unpack to the greater of these two.
INNER_ZIP_BYTES, INNER_ZIP_RATIO = 200 * MB, 100
ENTRY_BYTES = 2_000  # charged for each file, so that a flood of empty ones meets the limit too

CLUTTER = {
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints"),
    *(".virtual_documents", "__pycache__", ".git", ".venv", "site-packages", BEFORE_UPDATE),
}
OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")
READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(eq=False)
class File:
    """One file that came in. A zip counts as a folder in the `parts` of the files inside it."""

    origin: str
    parts: tuple[str, ...]  # for a folder, the last is ""
    fate: str = "not a notebook"
    fault: Status | None = None  # the status of a student who has nothing better
    first_line: str = ""
    staged: Path | None = None
    fits: bool = False
    digest: bytes = b""
    blanks: int = 0  # exercises that still raise NotImplementedError
    was_run: bool = False

    @property
    def is_work(self) -> bool:
        """Whether this is a notebook, or might have been one if it could be read."""
        return bool(self.staged or self.fault)

    def refuse(self, fault: Status, reason: str) -> None:
        self.fault, self.fate = fault, reason


@dataclass
class _Entry:
    """A file that is not yet read. It has no opener if it is a link or a special file."""

    file: File
    size: int
    open: Callable[[], IO[bytes]] | None

    @property
    def cost(self) -> int:
        skipped = self.size > MAX_NOTEBOOK and not _is_zip(self.file)
        return ENTRY_BYTES + (0 if skipped or any(map(is_clutter, self.file.parts)) else self.size)


def is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith("._")


def _is_zip(file: File) -> bool:
    return file.parts[-1].lower().endswith(".zip")


def _file(path: str, inside: File | None = None) -> File:
    *folders, name = unicodedata.normalize("NFC", path).replace("\\", "/").split("/")
    parts = (*(folder for folder in folders if folder not in ("", ".", "..")), name)
    return File(f"{inside.origin}/{path}", inside.parts + parts) if inside else File(path, parts)


def _folder_entries(root: Path) -> Iterator[_Entry]:
    pending = [root]
    while pending:
        path = pending.pop()
        name = os.fsencode(path.relative_to(root).as_posix()).decode(errors="backslashreplace")
        try:
            if path.is_dir() and not path.is_symlink() and path.resolve().is_relative_to(root):
                pending += sorted(path.iterdir(), reverse=True)
                yield _Entry(_file(f"{name}/"), 0, None)
            elif path.is_file() and path.resolve().is_relative_to(root):
                yield _Entry(_file(name), path.stat().st_size, partial(_open_file, path))
            else:
                yield _Entry(_file(name), 0, None)
        except OSError as error:
            if path == root:
                raise
            file = _file(name)
            file.refuse(Status.UNREADABLE_FILE, f"cannot be read ({error.strerror})")
            yield _Entry(file, 0, None)


def _zip_entries(archive: zipfile.ZipFile, inside: File | None = None) -> Iterator[_Entry]:
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        opener = None if is_link else partial(_open_member, archive, member)
        yield _Entry(_file(name, inside), member.file_size, opener)


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise ValueError("it has a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("its compression is unusual")  # and could unpack without bound
    return archive.open(member)


class _OverLimit(Exception):
    pass


class Unpacker:
    """Reads one input. `fits` says whether some bytes are a notebook of the chapter."""

    def __init__(self, staging: Path, fits: Callable[[bytes], bool]) -> None:
        self.staging, self.fits = staging, fits
        self.files: list[File] = []
        self.spent = 0

    def unpack(self, source: Path) -> list[File]:
        try:
            if source.is_dir():
                self._read_all(_folder_entries(source.resolve()), MAX_TOTAL, 0)
            elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
                with zipfile.ZipFile(source) as archive:
                    self._read_all(_zip_entries(archive), MAX_TOTAL, 0)
            else:
                entry = _Entry(
                    _file(source.name), source.stat().st_size, partial(_open_file, source)
                )
                self._read(entry, MAX_TOTAL, 0)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
            raise ValueError(f"{source} is not a whole zip file. Download it again.") from error
        except _OverLimit:
            limits = f"{MAX_FILES:,} files or {MAX_TOTAL // MB:,} MB unpacked"
            raise ValueError(f"{source} holds over {limits}, more than a class needs.") from None
        return self.files

    def _read_all(self, found: Iterator[_Entry], ceiling: int, depth: int) -> None:
        """Read the entries, unless their sizes would take what is spent past the ceiling."""
        entries = list(itertools.islice(found, MAX_FILES + 1))
        cost = sum(entry.cost for entry in entries)
        if len(entries) > MAX_FILES or self.spent + cost > ceiling:
            raise _OverLimit
        self.spent += cost
        for entry in entries:
            self._read(entry, ceiling, depth)

    def _read(self, entry: _Entry, ceiling: int, depth: int) -> None:
        file = entry.file
        self.files.append(file)
        name = file.parts[-1].lower()
        if not name or file.fault:
            return
        if any(map(is_clutter, file.parts)):
            file.fate = "ignored: made by the system, not by the student"
        elif entry.open is None:
            file.refuse(Status.NO_NOTEBOOK, "is a link or a special file, which is not followed")
        elif name.endswith(OTHER_ARCHIVES):
            file.refuse(Status.UNREADABLE_ARCHIVE, "is an archive, but not a zip")
        elif _is_zip(file):
            self._read_zip(entry, entry.open, ceiling, depth + 1)
        elif (data := self._contents(entry, entry.open)) is not None:
            fits = self.fits(data)
            if fits or name.endswith(".ipynb"):
                self._stage(file, data, fits)

    def _contents(self, entry: _Entry, opener: Callable[[], IO[bytes]]) -> bytes | None:
        """The bytes of a file that is named like a notebook or starts like one."""
        file = entry.file
        is_named = file.parts[-1].lower().endswith(".ipynb")
        try:
            with opener() as stream:
                start = stream.read(512)
                file.first_line = start.decode("utf-8-sig", "replace").partition("\n")[0].strip()
                if not is_named and not file.first_line.startswith("{"):
                    return None
                if entry.size <= MAX_NOTEBOOK:
                    return start + stream.read(entry.size)
            if ".ipynb" in file.parts[-1].lower():
                file.refuse(Status.TOO_LARGE, f"is over the limit of {MAX_NOTEBOOK // MB} MB")
        except READ_ERRORS as error:
            file.refuse(Status.UNREADABLE_FILE, f"cannot be read ({error})")
        return None

    def _stage(self, file: File, data: bytes, fits: bool) -> None:
        handle, name = tempfile.mkstemp(".ipynb", dir=self.staging)
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
        file.staged, file.fits = self.staging / Path(name).name, fits
        file.digest = hashlib.sha256(data).digest()
        file.blanks = data.count(b"raise NotImplementedError")
        file.was_run = bool(re.search(rb'"execution_count": ?\d', data))

    def _read_zip(
        self, entry: _Entry, opener: Callable[[], IO[bytes]], ceiling: int, depth: int
    ) -> None:
        file = entry.file
        if depth > MAX_NESTING:
            file.refuse(Status.UNREADABLE_ARCHIVE, f"is inside more than {MAX_NESTING} other zips")
            return
        # Never more than half of what is left, so that one zip cannot starve its neighbours.
        allowed = max(INNER_ZIP_BYTES, INNER_ZIP_RATIO * entry.size)
        allowed = min(allowed, (ceiling - self.spent) // 2)
        try:
            with tempfile.SpooledTemporaryFile(10 * MB, dir=str(self.staging)) as copy:
                with opener() as stream:
                    shutil.copyfileobj(stream, copy)
                with zipfile.ZipFile(copy) as archive:
                    self._read_all(_zip_entries(archive, file), self.spent + allowed, depth)
            file.fate = "unpacked"
        except _OverLimit:
            file.refuse(Status.TOO_LARGE, f"unpacks to more than its limit of {allowed // MB} MB")
        except READ_ERRORS as error:
            file.refuse(Status.UNREADABLE_ARCHIVE, f"cannot be opened as a zip ({error})")
