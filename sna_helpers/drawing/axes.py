"""A chart's two axes: scales, ticks, grid and labels."""

import math
from collections.abc import Iterable, Mapping, Sequence

from .palette import GREY, MARK
from .text import as_text, text, text_width

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
Range = tuple[float, float]


class Scale:
    """The span of an axis, and the ticks on it as {value: label}."""

    def __init__(
        self, values: Iterable[float], log: bool = False, limits: Range | None = None
    ) -> None:
        self.log = log
        shown = [value for value in values if self.can_show(value)]
        low, high = limits or (min(shown, default=1), max(shown, default=1))
        if limits and not (self.can_show(low) and low <= high):
            raise ValueError(f"An axis cannot run from {low} to {high}.")
        if math.isclose(low, high, abs_tol=1e-12):
            if log:
                low, high = low / 2, low * 2
            else:  # show zero too
                low, high = (0, max(high, 0) + 1) if low >= 0 else (low, max(high, 0))
        self.low, self.high = float(low), float(high)
        whole = not limits and all(float(value).is_integer() for value in shown)
        self.ticks = self._log_ticks() if log else self._even_ticks(whole)

    def can_show(self, value: float | None) -> bool:
        return value is not None and math.isfinite(value) and (value > 0 or not self.log)

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def holds(self, value: float | None) -> bool:
        return value is not None and self.can_show(value) and -1e-9 <= self.share(value) <= 1 + 1e-9

    def _even_ticks(self, whole: bool) -> dict[float, str]:
        rough = max((self.high - self.low) / 6, 1 if whole else 0)
        power = 10 ** math.floor(math.log10(rough))
        step = next(m * power for m in (1, 2, 5, 10) if m * power >= rough)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return {i * step: f"{i * step:,.8g}" for i in range(first, last + 1)}

    def _log_ticks(self) -> dict[float, str]:
        first, last = math.floor(math.log10(self.low)), math.ceil(math.log10(self.high))
        multiples = (1, 2, 5) if self.high / self.low < 100 else (1,)
        ticks = {
            m * 10.0**p: f"{m * 10.0**p:g}"
            if abs(p) <= 3 or m > 1
            else "10" + str(p).translate(_SUPERSCRIPT)
            for p in range(first, last + 1, 1 + (last - first) // 8)
            for m in multiples
        }
        inside = {value: label for value, label in ticks.items() if self.holds(value)}
        return inside if len(inside) > 1 else {end: as_text(end) for end in (self.low, self.high)}


class Axes:
    """Two scales laid out in a picture of the given size."""

    def __init__(
        self, x: Scale, y: Scale, x_label: str, y_label: str, width: float, height: float
    ) -> None:
        self.x_scale, self.y_scale, self.x_label, self.y_label = x, y, x_label, y_label
        widest = max((text_width(label, 11) for label in y.ticks.values()), default=0)
        self.left, self.right = max(widest, 16) + (28 if y_label else 12), width - 10
        self.top, self.bottom = 8, height - (37 if x_label else 20)

    def x(self, value: float) -> float:
        return self.left + 6 + self.x_scale.share(value) * (self.right - self.left - 12)

    def y(self, value: float) -> float:
        return self.bottom - self.y_scale.share(value) * (self.bottom - self.top - 6)

    def svg(self, grid: bool = True, y_axis: bool = True) -> str:
        parts = []
        for value, label in self.y_scale.ticks.items():
            if grid:
                faint = f'stroke="{GREY}" stroke-opacity=".22"'
                parts.append(
                    f'<path d="M{self.left:.1f} {self.y(value):.1f}H{self.right}" {faint}/>'
                )
            parts.append(text(self.left - 6, self.y(value), label, 11, "end"))
        corner = self.top if y_axis else self.bottom
        frame, free = f"M{self.left:.1f} {corner}V{self.bottom}H{self.right}", -math.inf
        for value, label in self.x_scale.ticks.items():
            x, half = self.x(value), text_width(label, 11) / 2
            if x - half >= free:
                frame += f"M{x:.1f} {self.bottom}v4"
                parts.append(text(x, self.bottom + 12, label, 11))
                free = x + half + 4
        parts.append(f'<path d="{frame}" fill="none" stroke="{GREY}"/>')
        parts.append(text((self.left + self.right) / 2, self.bottom + 28, self.x_label))
        turn = 'transform="rotate(-90)"'
        parts.append(text(-(self.top + self.bottom) / 2, 9, self.y_label, extra=turn))
        return "".join(parts)

    def guides(
        self, horizontal: Mapping[str, float], vertical: Mapping[str, float], marked_x: float | None
    ) -> str:
        """Named reference lines, and a stronger line at the marked x."""
        dashed = 'stroke="currentColor" stroke-opacity=".6" stroke-dasharray="4 3"'
        parts = []
        for name, value in horizontal.items():
            if self.y_scale.holds(value):
                y = self.y(value)
                parts.append(f'<path d="M{self.left:.1f} {y:.1f}H{self.right}" {dashed}/>')
                parts.append(text(self.right, y - 8, name, 11, "end", 'class="halo"'))
        for i, (name, value) in enumerate(vertical.items()):
            if self.x_scale.holds(value):
                x = self.x(value)
                parts.append(f'<path d="M{x:.1f} {self.top}V{self.bottom}" {dashed}/>')
                side, anchor = (4, "start") if self.x_scale.share(value) < 0.5 else (-4, "end")
                parts.append(
                    text(x + side, self.top + 5 + 13 * i, name, 11, anchor, 'class="halo"')
                )
        if marked_x is not None and self.x_scale.holds(marked_x):
            strong = f'class="marked" stroke="{MARK}" stroke-width="2"'
            parts.append(f'<path d="M{self.x(marked_x):.1f} {self.top}V{self.bottom}" {strong}/>')
        return "".join(parts)


def categories(names: Sequence[str], downwards: bool = False) -> Scale:
    """A scale on which the names sit at 0, 1, 2 and so on."""
    scale = Scale([], limits=(-0.5, max(len(names), 1) - 0.5))
    if downwards:
        scale.low, scale.high = scale.high, scale.low
    scale.ticks = dict(enumerate(names))
    return scale
