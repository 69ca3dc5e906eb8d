"""Timing, and the one layout in which every benchmark prints."""

import statistics
import subprocess
import sys
import time

# A child's peak memory starts at its parent's, so a Python with nothing loaded does the starting.
_WEIGH = (
    "import os, sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works, rounds=5):
    """The median seconds of each. They take turns, so that a busy spell hits them all alike."""
    samples = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def weighed(program):
    """What a program prints, and its peak memory in MB."""
    printed = subprocess.check_output([sys.executable, "-Sc", _WEIGH, *program], text=True)
    output, _, peak = printed.rstrip().rpartition("\n")
    return output, int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def shown(value, unit="s"):
    if unit != "s":
        return f"{value:,.1f} {unit}"
    if value >= 1:
        return f"{value:.2f} s"
    return f"{value * 1e3:.1f} ms" if value >= 1e-3 else f"{value * 1e6:.1f} us"


def heading(text):
    print(f"\n## {text}", flush=True)


def figure(what, value, unit="s"):
    print(f"{what:66} {shown(value, unit):>10}", flush=True)


def row(what, *cells):
    print(f"{what:46}", *(f"{c if isinstance(c, str) else shown(c):>14}" for c in cells), flush=True)


def faster(what, ours, peer, at_least=None):
    """How many times faster than a peer."""
    _ratio(
        what, ours, peer, "s", f"{peer / ours:,.1f}x faster", at_least, at_least and peer / ours >= at_least
    )


def costs(what, ours, baseline, at_most=None, unit="s"):
    """How many times the cost of a baseline."""
    ratio = ours / baseline
    _ratio(what, ours, baseline, unit, f"{ratio:,.2f}x the cost", at_most, at_most and ratio <= at_most)


def _ratio(what, ours, other, unit, words, goal, met):
    verdict = f"  goal {goal}x: {'met' if met else 'MISSED'}" if goal else ""
    print(f"{what:66} {shown(ours, unit):>10} against {shown(other, unit):>10}  {words}{verdict}", flush=True)
