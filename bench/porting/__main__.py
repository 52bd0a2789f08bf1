"""`python -m bench.porting [NAME...]` prints the table of docs/benchmarks.md."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from bench.common import result
from bench.figures import report

from .alone import convert_alone
from .subjects import NAMES, Subject, subject

TARGETS = ["mnn", "ncnn", "tflite", "ms"]


def alone(source: Subject, target: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        port = convert_alone(*source, target, Path(folder))
        if not port:
            return "refused"
        flags = ["--reference", source.model, "--input", source.inputs, "--rounds=1", "--time=0"]
        try:
            status = result("run", *port, *flags)["cases"][0]["status"]
        except RuntimeError:
            status = "error"
    return {"ok": "pass", "inaccurate": "wrong", "error": "no run"}.get(status, str(status))


def with_convert(source: Subject) -> list[str]:
    """A port that does not pass is given by the operators that are blamed for it."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--to", ",".join(TARGETS), "--input", source.inputs, "--out", folder]
        found = result("convert", source.model, *flags)
    return [
        "pass"
        if item["status"] == "ok"
        else ", ".join((made["refusal"] or {}).get("op_types", [])) or "unnamed"
        for item, made in zip(found["cases"], found["conversions"], strict=True)
    ]


def main(names: list[str]) -> None:
    passed: Counter[tuple[str, str]] = Counter()
    unnamed = 0
    print(f"| Model | {' | '.join(TARGETS)} |\n|---|{'---|' * len(TARGETS)}")
    for name in names:
        source = subject(name)
        # First, since it installs the converters.
        ours = with_convert(source)
        theirs = [alone(source, target) for target in TARGETS]
        for way, outcomes in (("alone", theirs), ("convert", ours)):
            passed.update((way, t) for t, o in zip(TARGETS, outcomes, strict=True) if o == "pass")
        unnamed += ours.count("unnamed")
        cells = (f"{before} → {after}" for before, after in zip(theirs, ours, strict=True))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    sums = (f"{passed['alone', target]} → {passed['convert', target]}" for target in TARGETS)
    print(f"| Pass, of {len(names)} | {' | '.join(sums)} |")
    good, count = sum(passed["convert", target] for target in TARGETS), len(names) * len(TARGETS)
    report("ports that pass with convert", f"{good} of {count}", "90%", good >= 0.9 * count)
    report("failing ports with no node named", str(unnamed), "0", unnamed == 0)


main(sys.argv[1:] or NAMES)
