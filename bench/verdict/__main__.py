"""Sets four checks against the harm that ports of five real models do."""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

from bench.common import SHARED

from . import classifier, detector, encoder, segmenter, vocoder
from .checks import by_nngauge, by_others
from .harm import harm
from .ports import ports, write_source
from .runs import drop_other_runs, outputs_in, run_once, true_outputs
from .subject import CACHE, Subject
from .tables import Ports, print_tables

SUBJECTS = [module.SUBJECT for module in (classifier, detector, segmenter, encoder, vocoder)]


def measure(subject: Subject) -> Ports:
    """All that does not depend on nngauge's limits."""
    print(f"Porting {subject.title}", flush=True)
    source_hash = write_source(subject)
    source_run = run_once(subject, source_hash, [subject.model])
    if "error" in source_run:
        raise RuntimeError(source_run["error"])
    reference, truth = Path(source_run["dump"]), true_outputs(subject)
    for name, values in outputs_in(reference, truth).items():
        np.testing.assert_allclose(values, truth[name], atol=1e-3)

    measured: Ports = []
    for port in ports(subject, source_hash):
        run = run_once(subject, source_hash, port.files, reference)
        if "error" in run:
            if port.fault:
                raise RuntimeError(f"{port.name}: {run['error']}")
            print(f"  {port.name} does not run: {run['error']}", flush=True)
            continue
        outputs = outputs_in(Path(run["dump"]), truth)
        done = harm(subject.task, truth, outputs)
        measured.append(
            {"model": subject.task, "name": port.name, "base": port.base, "kind": port.kind}
            | {"harmful": done.harmful, "harm": done.figures, "reference": str(reference)}
            | run
            | by_others(truth, outputs)
        )
    drop_other_runs(subject, [reference, *(Path(port["dump"]) for port in measured)])
    return measured


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.verdict", description=__doc__)
    parser.add_argument("--judge", action="store_true", help="only judge the last dumps again")
    parser.add_argument("--only", nargs="+", choices=[subject.task for subject in SUBJECTS])
    asked = parser.parse_args()
    if not SHARED.exists():
        print(f"verdict is skipped: it needs the models and photos in {SHARED}")
        return

    subjects = [subject for subject in SUBJECTS if not asked.only or subject.task in asked.only]
    judged: Ports = []
    for subject in subjects:
        kept = subject.folder / "measured.json"
        if not asked.judge:
            kept.write_text(json.dumps(measure(subject), indent=1))
        elif not kept.exists():
            sys.exit(f"{subject.title} has no dumps yet. Run without --judge first.")
        judged += [port | by_nngauge(subject, port) for port in json.loads(kept.read_text())]
    (CACHE / "ports.json").write_text(json.dumps(judged, indent=1))

    print_tables(subjects, judged)
    if differing := sum(port["run_verdict"] != port["default"] for port in judged):
        print(f"On {differing} ports the default verdict of `compare` is not that of the run.")
    print(f"Each port's figures are in {CACHE / 'ports.json'}")


main()
