"""An answer's charts as a PNG or SVG file."""

import os
import textwrap
from importlib.util import find_spec
from math import nan
from typing import TYPE_CHECKING

import numpy as np

from sawbones.errors import BadFile, Invalid, Refused
from sawbones.odds.answers import Answer, Chart, spoken
from sawbones.words import quoted

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which the colour-blind can tell apart.
_COLOURS = ("#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#000000")
_MARKERS, _STYLES = "os^Dv<>", ("-", "--", ":")


def require(path: str | os.PathLike[str]) -> None:
    """Refuse at once a plot that could not be made, before any long work."""
    if os.path.splitext(path)[1].lower() not in (".png", ".svg"):
        raise Invalid(f"A plot is a .png or an .svg file, not {quoted(os.fspath(path))}.")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise BadFile(f"There is no folder {os.path.dirname(path)} to put the plot in.")
    if find_spec("matplotlib") is None:
        raise Refused('Plots need matplotlib. Install Sawbones with its extra: pip install ".[plot]".')


def plot(answer: Answer, path: str | os.PathLike[str]) -> None:
    """Draw an answer. It needs the `plot` extra."""
    require(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    charts = answer.charts()
    # A dollar sign in a name is not mathematics, and in an SVG text stays text.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure((6 * max(len(charts), 1), 5), dpi=130, layout="constrained")
        headline = answer.headline() + ("" if answer.exact else " (Simulated.)")
        figure.suptitle(textwrap.fill(headline, 70 * max(len(charts), 1)))
        for number, chart in enumerate(charts, 1):
            _draw(figure.add_subplot(1, len(charts), number), chart)
        try:
            figure.savefig(path)
        except OSError as error:
            raise BadFile(f"Cannot write {os.fspath(path)}: {error.strerror}.") from None


def _draw(axes: "Axes", chart: Chart) -> None:
    from matplotlib.ticker import PercentFormatter

    labels, lines = chart.labels, chart.ordered and len(chart.labels) > 1
    series = {spoken(name): [nan if v is None else v for v in each] for name, each in chart.series.items()}
    if not (chart.ordered or chart.parts) and len(series) > 1:
        # What is being compared goes side by side.
        turned = map(list, zip(*series.values(), strict=True))
        labels, series = list(series), dict(zip(labels, turned, strict=True))
    places, thickness, stacked = np.arange(len(labels)), 0.8 / len(series), np.zeros(len(labels))
    drawn: list[Artist] = []
    for number, values in enumerate(series.values()):
        colour = _COLOURS[number % len(_COLOURS)]
        if lines:
            marker = _MARKERS[number % len(_MARKERS)] if len(places) <= 40 else ""
            # Later lines are broken, as two of them often run together.
            style = _STYLES[number // 2 % len(_STYLES)]
            drawn += axes.plot(places, values, color=colour, linestyle=style, marker=marker, markersize=4)
        elif chart.parts:
            drawn.append(axes.barh(places, values, 0.6, stacked, color=colour)[0])
            stacked = stacked + values
        else:
            shifted = places - 0.4 + thickness * (number + 0.5)
            drawn.append(axes.barh(shifted, values, thickness, color=colour)[0])
    if lines:
        every = -(-len(places) // 12)
        axes.set_xticks(places[::every], labels[::every])
        axes.set(xlabel=chart.axis, ylim=(0, None))
    else:
        axes.set_yticks(places, labels)
        axes.invert_yaxis()
    measure = axes.yaxis if lines else axes.xaxis
    if chart.chances:
        measure.set_major_formatter(PercentFormatter(1))
    measure.grid(True, alpha=0.3)
    axes.set(title=chart.title, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    if list(chart.series) != ["chance"]:
        axes.legend(drawn, series, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=2, frameon=False)
