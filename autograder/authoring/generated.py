"""The cells of a master that release writes, and so will write again."""

from .rules import OPENING

NAVIGATION = "navigation"


def is_generated(cell_id: str, source: str) -> bool:
    is_rules = source.startswith(OPENING) and "\n" not in source.strip()
    return cell_id == NAVIGATION or "check_hidden(" in source or is_rules
