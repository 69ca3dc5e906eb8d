"""An answer as terminal charts or CSV, and the progress bar while it is worked out."""

import csv
import io
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import accumulate, pairwise

from sawbones import files
from sawbones.cli.layout import padded, width
from sawbones.cli.render import paint
from sawbones.odds.answers import Answer, Chart, Progress, percent, spoken

BAR, SHORTEST_BAR = 24, 8
MOST_ROWS = 12
QUIET_SECONDS = 0.5
_SHADES = (("█", "good"), ("▒", "harm"), ("░", "grave"), ("·", "plain"))

Row = tuple[list[str], Callable[[int], str]]
"""Its cells, and its bar at a given length."""


def _number(chart: Chart, value: float | None) -> str:
    return "-" if value is None else percent(value) if chart.chances else f"{value:,.2f}"


def _bar(value: float | None, values: Sequence[float | None], size: int) -> str:
    eighths = round(8 * size * value / max(each or 0 for each in values)) if value else 0
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def _stacked(shares: Sequence[float | None], size: int) -> str:
    edges = [round(size * total) for total in accumulate((share or 0 for share in shares), initial=0.0)]
    spans = zip(_SHADES, pairwise(edges), strict=False)
    return "".join(paint(shade * (end - start), tone) for (shade, tone), (start, end) in spans)


def _aligned(rows: list[Row], left: int) -> Iterator[str]:
    """The first `left` columns are words, and the rest numbers. Bars take what room the terminal has left."""
    widths = [max(map(width, column)) for column in zip(*(cells for cells, _ in rows), strict=True)]
    columns = os.get_terminal_size().columns if sys.stdout and sys.stdout.isatty() else 0
    room = min(columns - sum(widths) - 2 * len(widths) - 2, BAR) if columns else BAR
    for cells, bar in rows:
        texts = (
            padded(cell, size) if number < left else " " * (size - width(cell)) + cell
            for number, (cell, size) in enumerate(zip(cells, widths, strict=True))
        )
        yield f"  {'  '.join(texts)}  {bar(room) if room >= SHORTEST_BAR else ''}".rstrip()


def chart(chart: Chart) -> Iterator[str]:
    names = list(map(spoken, chart.series))
    series, labels = list(chart.series.values()), [paint(label) for label in chart.labels]
    every = -(-len(labels) // MOST_ROWS) if chart.abridged else 1
    yield f"\n{paint(chart.title, 'strong')}" + (
        paint(" (--json has every row)", "hint") if every > 1 else ""
    )
    rows: list[Row]
    if not chart.ordered and not chart.parts and len(series) > 1:
        rows = [
            (
                [name * (not number), label, _number(chart, value)],
                partial(_bar, value, [1] if chart.chances else values),
            )
            for name, values in zip(names, series, strict=True)
            for number, (label, value) in enumerate(zip(labels, values, strict=True))
        ]
        yield from _aligned(rows, 2)
        return
    parts = chart.parts and len(series) <= len(_SHADES)
    if parts:
        names = [f"{paint(*shade)} {name}" for shade, name in zip(_SHADES, names, strict=False)]
    barred = max(range(len(series)), key=lambda n: series[n][-1] or 0) if chart.abridged else 0
    key = "" if parts or len(names) == 1 else f"█ {names[barred]}"
    rows = [([paint(chart.axis), *names], lambda size: key and paint(key[:size], "hint"))]
    for number in range(len(labels))[::-every][::-1]:
        values = [each[number] for each in series]
        bar = partial(_stacked, values) if parts else partial(_bar, values[barred], series[barred])
        rows.append(([labels[number], *(_number(chart, value) for value in values)], bar))
    yield from _aligned(rows if chart.axis or len(series) > 1 else rows[1:], 1)


def as_csv(answer: Answer) -> list[str]:
    rows, buffer = answer.rows(), io.StringIO()
    header = list(dict.fromkeys(key for row in rows for key in row))
    cells: list[Sequence[object]] = [header, *([row.get(key) for key in header] for row in rows)]
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows(
        [files.guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in cells
    )
    return buffer.getvalue().splitlines()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On a terminal, and only once the work has proved long."""
    shown_from, watched = time.monotonic() + QUIET_SECONDS, sys.stderr.isatty()
    with ExitStack() as stack:
        bar = None

        def report(share: float) -> None:
            nonlocal bar
            if bar is None and watched and time.monotonic() > shown_from:
                from rich.console import Console
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
                bar.add_task("Working (Ctrl-C stops)", total=1)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=share)

        yield report
