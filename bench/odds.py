"""Odds beside icepool. Each timing is a fresh process, so every cache is cold.

Stats and dice are drawn anew for each run. BENCH_SEED repeats a draw.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bench import timing

PATIENCE = 90
"""Seconds after which icepool is stopped, and the ratio is a lower bound."""
REFERENCE = {"party": [[6, 12, 0, "d6"], [4, 10, 0, "d6"], [5, 9, 0, "d6"]], "foes": [[5, 0, "d6"]] * 3}


def scenario(case):
    if case.get("rules") == "boxes":
        party = [dict(zip(("health", "boxes", "damage"), each, strict=True)) for each in case["party"]]
        foes = [{"health": health, "boxes": 1, "damage": die} for health, _, die in case.get("foes", [])]
        return {"rules": "boxes", "party": party, "foes": foes}
    return {
        "rules": "grit",
        "party": [
            dict(zip(("grit", "brawn", "armor", "damage"), each, strict=True)) for each in case["party"]
        ],
        "foes": [dict(zip(("grit", "armor", "damage"), each, strict=True)) for each in case.get("foes", [])],
    }


def ours(case):
    """Imports, and the work to time."""
    import tomllib  # noqa: F401

    from sawbones import odds, rulesets

    rulesets.every()
    if "hits" in case:
        return lambda: odds.hits(scenario(case), case["damage"], case["hits"]).chances["standing"]
    options = case.get("options", {"method": "exact"})
    return lambda: odds.fight(scenario(case), **options).party_wins


def icepool(case):
    from bench import icepool_model as model

    boxes = case.get("rules") == "boxes"
    party = [tuple(each) if boxes else model.Member(*each) for each in case["party"]]

    def hits():
        die = model.hits(
            model.Boxes() if boxes else model.Grit(injuries=True), party[0], case["damage"], case["hits"]
        )
        return sum(weight for state, weight in die.items() if state[0] == "standing") / die.denominator()

    def fight():
        rules = model.Boxes() if boxes else model.Grit()
        endings = model.fight(rules, party, [model.Foe(*each) for each in case["foes"]])
        return sum(chance for (_, foes, _), chance in endings.items() if not any(foes))

    return hits if "hits" in case else fight


def cold(side, case):
    """Seconds after imports, the answer, and for ours the peak memory in MB."""
    command = [sys.executable, "-m", "bench.odds", side, json.dumps(case)]
    if side == "ours":
        printed, memory = timing.weighed(command)
        return *json.loads(printed), memory
    try:
        return *json.loads(subprocess.check_output(command, timeout=PATIENCE)), None
    except subprocess.TimeoutExpired:
        return PATIENCE - 1, None, None


def whole_process(case):
    with tempfile.TemporaryDirectory() as folder:
        written = scenario(case)
        entries = (
            f"[[{side}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in entry.items())
            for side in ("party", "foes")
            for entry in written[side]
        )
        Path(folder, "fight.toml").write_text(f'rules = "{written["rules"]}"\n' + "".join(entries))
        command = [sys.executable, "-m", "sawbones", "odds", "fight", "fight.toml"]
        return timing.medians(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))[0]


def described(case):
    def side(entries):
        return ", ".join("/".join(map(str, entry)) for entry in entries)

    if "hits" in case:
        return f"{case['hits']} hits of {case['damage']} on {case.get('rules', 'grit')} {side(case['party'])}"
    return f"{case.get('rules', '')} {side(case['party'])} v {side(case['foes'])}".strip()


def beside_icepool(case):
    theirs, expected, _ = cold("icepool", case)
    samples, runs = [theirs], []
    for _ in range(5):  # in turns, so that a busy spell hits both alike
        runs.append(cold("ours", case))
        if theirs < 1:
            samples.append(cold("icepool", case)[0])
    theirs = median(samples)
    if expected is not None and abs(runs[0][1] - expected) > 1e-9:
        raise SystemExit(f"The answers differ on {case}: {runs[0][1]} against {expected}.")
    # The reference fight is held to the goal for the slowest questions, however fast this machine is.
    slowest = theirs > 15 or case is REFERENCE
    goal = 100 if slowest else 10 if theirs > 1 else 2 if theirs > 0.05 else None
    label = described(case) + (" (icepool stopped)" if expected is None else "")
    timing.faster(label, median(run[0] for run in runs), theirs, goal)
    if slowest:
        timing.faster("  as a whole process", whole_process(case), theirs, 50)
    return theirs


def main():
    seed = int(os.environ.get("BENCH_SEED", time.time() % 100_000))
    random = Random(seed)

    def die():
        return random.choice(["d6", "d6", "d8", "d8", "d10", "2d4", "d6+1"])

    def member():
        return [random.randint(2, 8), random.randint(7, 14), random.choice([0, 0, 1]), die()]

    def fight(members, foes):
        against = [[random.randint(3, 8), random.choice([0, 0, 1]), die()] for _ in range(foes)]
        return {"party": [member() for _ in range(members)], "foes": against}

    timing.heading(f"Odds against icepool (seed {seed}; Grit/Brawn/armor/damage v Grit/armor/damage)")
    reference = beside_icepool(REFERENCE)
    for members, foes in ((3, 3), (2, 3), (2, 2), (2, 2), (2, 1), (1, 3), (1, 2), (1, 1)):
        beside_icepool(fight(members, foes))
    boxes_party = [[random.randint(8, 16), 3, die()] for _ in range(2)]
    boxes_foes = [[random.randint(10, 20), 0, die()] for _ in range(2)]
    beside_icepool({"rules": "boxes", "party": boxes_party, "foes": boxes_foes})
    for grit, damage, hits in (
        (random.randint(2, 8), die(), 3),
        (random.randint(20, 40), die(), 10),
        (random.randint(150, 250), die(), 60),
        (random.randint(200, 400), random.choice(["d12", "d20", "3d12"]), 30),
    ):
        beside_icepool({"party": [[grit, random.randint(10, 18), 0, "d6"]], "damage": damage, "hits": hits})
    for health, damage, hits in ((random.randint(12, 30), "2d6", 8), (random.randint(80, 150), "3d12", 20)):
        beside_icepool({"rules": "boxes", "party": [[health, 3, "d6"]], "damage": damage, "hits": hits})

    def largest(armor, ours, theirs):
        return {
            "party": [[8, 14, armor, each] for each in ours],
            "foes": [[8, armor, each] for each in theirs],
        }

    timing.heading("Four against four, exact, against icepool's reference three against three")
    # Armor makes a fight long, and foes whose dice differ need an axis for each member.
    weak, mixed, peaks = ["d4"] * 4, ["d4", "d4", "d4", "d6"], []
    for label, case in (
        *[("drawn", fight(4, 4)) for _ in range(3)],
        ("all Grit 8, Brawn 14: armor 1, drawn dice", largest(1, *([die() for _ in range(4)] for _ in "ab"))),
        ("all Grit 8, Brawn 14: armor 2, drawn dice", largest(2, *([die() for _ in range(4)] for _ in "ab"))),
        ("all Grit 8, Brawn 14: armor 2, every die a d4", largest(2, weak, weak)),
        ("all Grit 8, Brawn 14: armor 3, every die a d4", largest(3, weak, weak)),
        ("all Grit 8, Brawn 14: armor 2, d4s but for one foe's d6", largest(2, weak, mixed)),
        ("all Grit 8, Brawn 14: armor 3, d4s but for one foe's d6", largest(3, weak, mixed)),
    ):
        seconds, _, memory = cold("ours", case)
        timing.costs(label, seconds, reference, 0.25)
        peaks.append(memory)
    timing.costs("highest peak memory", max(peaks), 1000, 1, "MB")

    timing.heading("Six against twelve, simulated, against playing it through the engine")
    crowd = fight(6, 12)
    few, played, many = (
        sorted(cold("ours", crowd | {"options": {"method": method, "trials": trials}}) for _ in range(3))[1]
        for method, trials in (("simulate", 100_000), ("play", 10_000), ("simulate", 1_000_000))
    )
    if abs(many[1] - played[1]) > 0.025:  # five standard errors at the least
        raise SystemExit(f"The answers differ on {crowd}: {many[1]} against {played[1]}.")
    timing.faster("one fight of 100,000, tables included", few[0] / 100_000, played[0] / 10_000, 50)
    timing.costs("peak memory, 1,000,000 fights against 100,000", many[2], few[2], 1.1, "MB")


if __name__ == "__main__":
    work = {"ours": ours, "icepool": icepool}[sys.argv[1]](json.loads(sys.argv[2]))
    start = time.perf_counter()
    answer = work()
    seconds = time.perf_counter() - start
    print(json.dumps([seconds, answer]))
