"""The released commit of format 1, to make the work that must still open."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from autograder.authoring.kit import Kit

FORMAT_1 = "271aa61"


class Release:
    def __init__(self, root):
        self.root = root
        self.kit = Kit(root / "solutions", root / "autograder" / "exercises", root / "notebooks")

    def run(self, package, *arguments):
        command = [sys.executable, "-P", "-m", package, *arguments]
        environment = os.environ | {"PYTHONPATH": str(self.root)}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def format_1(tmp_path_factory):
    command = ["git", "archive", "--format=zip", FORMAT_1]
    try:
        packed = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs a git clone that has the commit {FORMAT_1}")
    root = tmp_path_factory.mktemp("format-1")
    zipfile.ZipFile(io.BytesIO(packed)).extractall(root)
    return Release(root)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
