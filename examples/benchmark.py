"""Measure accuracy, time and memory. Compare times only within one run.

python examples/benchmark.py DATA --weka weka.jar --plot accuracy.png

DATA has the folders paper/ and large/, and perhaps peers.csv: other learners' results on the same
folds, in the columns table, learner, accuracy and rules.
"""

import argparse
import csv
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import weka
from fixed_folds import load, show

import roughsrm
from roughsrm import plots
from roughsrm.cli.workers import workers
from roughsrm.folds import splits
from roughsrm.settings import METHODS

Args = argparse.Namespace
Points = dict[str, tuple[float, float]]  # for each learner, its accuracy and its rules


def accuracy(args: Args) -> None:
    """The default learner on the paper's tables. Rules are counted with `otherwise`."""
    tables = load(args.data / "paper", repeats=3)
    ours: Points = {}
    for most in (3, 5, 7, 8, 11, None):
        with workers(args.jobs) as executor:
            run = partial(roughsrm.evaluate, executor=executor, max_rules=most)
            results = {name: run(table, folds=folds)[0] for name, (table, folds) in tables.items()}
        each = {name: (r.accuracy, r.rules + 1, r.mean_length) for name, r in results.items()}
        mean = [fmean(column) for column in zip(*each.values(), strict=True)]
        ours[f"nested --max-rules {most}" if most else "nested"] = mean[0], mean[1]
    lines = [
        [n, f"{a:.3f}", f"{r:.1f}", f"{c:.1f}"] for n, (a, r, c) in (each | {"mean": mean}).items()
    ]
    show("nested on the paper's tables", ["table", "accuracy", "rules", "conditions"], lines)

    peers = _peers(args.data / "peers.csv", set(tables))
    lines = [[name, f"{a:.3f}", f"{rules:,.1f}"] for name, (a, rules) in (ours | peers).items()]
    show("Accuracy against rules", ["learner", "accuracy", "rules"], lines)
    if args.plot:
        _plot(ours, peers, args.plot)


def _peers(path: Path, tables: set[str]) -> Points:
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) if path.exists() else []
    found = {}
    for learner in dict.fromkeys(row["learner"] for row in rows):
        own = [row for row in rows if row["learner"] == learner and row["table"] in tables]
        if {row["table"] for row in own} == tables:
            right, rules = (
                fmean(float(row[name]) for row in own) for name in ("accuracy", "rules")
            )
            found[learner] = right, rules
    return found


def _plot(ours: Points, peers: Points, path: Path) -> None:
    figure = plots.new_figure(7.5, 4.5)
    axes = figure.add_subplot()
    right, rules = zip(*ours.values(), strict=True)
    axes.plot(rules, right, "ko-", markerfacecolor="white", label="nested, with --max-rules")
    axes.plot(rules[-1], right[-1], "ko", markersize=8, label="nested, as it chooses")
    for name, (y, x) in peers.items():
        axes.plot(x, y, "s", color="0.45")
        side, offset = ("left", (7, -4)) if 10 < x < 1000 else ("right", (-7, -4))
        axes.annotate(name, (x, y), offset, textcoords="offset points", ha=side)
    axes.set(xscale="log", xlabel="rules, the default rule included", ylabel="mean accuracy")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    plots.save_figure(figure, path)


def large(args: Args) -> None:
    """The default learner beside JRip, one fit at a time."""
    figures = {}
    for name, (table, folds) in load(args.data / "large", repeats=1).items():
        [ours] = roughsrm.evaluate(table, folds=folds)
        figures[name] = [ours.accuracy, ours.rules + 1, ours.seconds]
        if args.weka:
            fits = [weka.jrip(args.weka, table, split) for split in splits(folds)]
            right, rules, seconds = zip(*fits, strict=True)
            figures[name] += [sum(right) / len(table), fmean(rules), fmean(seconds)]
    columns = list(zip(*figures.values(), strict=True))
    figures["mean; total time"] = [
        sum(c) if i % 3 == 2 else fmean(c) for i, c in enumerate(columns)
    ]
    forms = ["{:.3f}", "{:.0f}", "{:.2f}"] * 2
    lines = [[name, *map(str.format, forms, each)] for name, each in figures.items()]
    header = ["table", "nested", "rules", "seconds", "JRip", "rules", "seconds"]
    show("Large tables", header[: len(lines[0])], lines)


def methods(args: Args) -> None:
    """One fit of each method on each of the paper's tables."""
    tables = {name: table for name, (table, _) in load(args.data / "paper", 1).items()}
    fits = (_seconds(*(partial(roughsrm.fit, t, m) for m in METHODS)) for t in tables.values())
    took = dict(zip(METHODS, map(sum, zip(*fits, strict=True)), strict=True))
    lines = [[m, f"{s / len(tables):.3f}", f"{s / took['classic']:.1f}"] for m, s in took.items()]
    show("Time of one fit", ["method", "seconds", "times classic"], lines)
    if table := tables.get("lymphography"):
        listing, fit = _seconds(partial(roughsrm.all_reducts, table), partial(roughsrm.fit, table))
        line = [len(roughsrm.all_reducts(table)), f"{listing:.3f}", f"{listing / fit:.1f}"]
        show("All reducts of lymphography", ["reducts", "seconds", "times a default fit"], [line])


def scaling(args: Args) -> None:
    """Ten times the input should cost about ten times the time and the memory."""
    sizes = args.rows // 10, args.rows
    work: dict[str, list[Callable[[], Any]]] = {"read": [], "fit": [], "load": []}
    with tempfile.TemporaryDirectory() as folder:
        for rows in sizes:
            path = Path(folder, f"{rows}.csv")
            path.write_text(_two_rule_table(rows))
            rules = (f"if a > {i} and b = v{i} then c = k{i % 7}" for i in range(rows // 10))
            work["read"].append(partial(roughsrm.read_table, path))
            work["fit"].append(partial(roughsrm.fit, roughsrm.read_table(path)))
            work["load"].append(partial(roughsrm.loads, "\n".join(rules)))
        lines = []
        for name, tasks in work.items():
            small, big = (size // 10 if name == "load" else size for size in sizes)
            (t1, t2), (m1, m2) = _seconds(*tasks), map(_mebibytes, tasks)
            what = f"{name} {small:,} and {big:,} {'rules' if name == 'load' else 'rows'}"
            lines.append([what, f"{t1:.2f}, {t2:.2f}", f"{t2 / t1:.1f}"])
            lines[-1] += [f"{m1:.0f}, {m2:.0f}", f"{m2 / m1:.1f}"]
    show("Ten times the input", ["task", "seconds", "ratio", "peak MiB", "ratio"], lines)
    print(f"The fits have {' and '.join(str(len(fit().rules)) for fit in work['fit'])} rules.\n")


def _two_rule_table(rows: int) -> str:
    """Six numbers and two words. Two rules give the class, and one class in ten is then flipped."""
    dice, lines = random.Random(0), ["a,b,c,d,e,f,g,h,class"]
    for _ in range(rows):
        numbers = [round(dice.random(), 3) for _ in range(6)]
        words = [dice.choice("pqrs") for _ in range(2)]
        truth = (numbers[0] > 0.6 and numbers[1] <= 0.5) or (words[0] == "p" and numbers[2] > 0.3)
        label = "yes" if truth != (dice.random() < 0.1) else "no"
        lines.append(",".join(map(str, [*numbers, *words, label])))
    return "\n".join(lines)


def _seconds(*tasks: Callable[[], Any]) -> list[float]:
    """For each task the best of three. They take turns, so that a slow spell hits all alike."""
    took: list[list[float]] = [[] for _ in tasks]
    for _ in range(3):
        for own, task in zip(took, tasks, strict=True):
            start = time.perf_counter()
            task()
            own.append(time.perf_counter() - start)
    return list(map(min, took))


def _mebibytes(task: Callable[[], Any]) -> float:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, large, methods, scaling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=list(parts), action="append")
    parser.add_argument("--weka", type=Path, help="weka.jar, to time JRip in the same run")
    parser.add_argument("--plot", type=Path, help="draw accuracy against rules here")
    parser.add_argument("--rows", type=int, default=100_000, help="of the larger made-up table")
    parser.add_argument("--jobs", type=int, default=1, help="for the part that is not timed")
    args = parser.parse_args()
    for name in args.only or parts:
        parts[name](args)


if __name__ == "__main__":
    main()
