"""HTML pages from the templates in ``templates/``. Every value is escaped unless marked safe."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

TEMPLATES = Path(__file__).with_name("templates")
_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_JINJA.filters["g"] = lambda number: f"{round(number, 2):g}"


def render(template: str, **values: Any) -> str:
    return _JINJA.get_template(template).render(values)
