"""Write each chapter's stored.json from the ``STORED`` functions in its declarations.

    python data/stored_values.py [CHAPTER ...]

Some need the downloaded data sets. A test fails when a file is out of step.
"""

import json
import sys

from autograder.authoring.compiling import rounded
from autograder.authoring.kit import Kit
from sna_helpers.chapters.stored import stored_file
from sna_helpers.checking.encoding import encode
from sna_helpers.files import write_whole


def write_stored_values(kit: Kit, chapter: str) -> None:
    lines = [
        f"{json.dumps(name)}: {json.dumps(rounded(encode(compute())), separators=(',', ':'))}"
        for name, compute in kit.stored(chapter).items()
    ]
    if lines:
        write_whole(stored_file(chapter.partition("_")[2]), "{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    for chosen in Kit.installed().chosen(sys.argv[1:]):
        write_stored_values(Kit.installed(), chosen)
