"""Prints how the checks fared."""

from collections.abc import Sequence
from typing import Any

from bench.figures import report

from .subject import Subject

Ports = list[dict[str, Any]]

CHECKS = {
    "cosine": "Cosine at 0.99",
    "polygraphy": "Polygraphy",
    "default": "Default rule",
    "task": "--task",
}


def harmful(ports: Ports) -> Ports:
    return [port for port in ports if port["harmful"]]


def harmless(ports: Ports) -> Ports:
    return [port for port in ports if not port["harmful"]]


def by_origin(ports: Ports) -> dict[str, Ports]:
    return {
        "converted": [port for port in ports if port["kind"] == "converted"],
        "seeded": [port for port in ports if port["kind"] != "converted"],
    }


def count(ports: Ports, check: str, verdict: str) -> int:
    return sum(port[check] == verdict for port in ports)


def print_counts(title: str, ports: Ports) -> None:
    rows = [("Harmful, passed", harmful(ports), "pass")]
    for origin, group in by_origin(harmless(ports)).items():
        rows.append((f"Harmless and {origin}, failed", group, "fail"))
    rows.append(("Harmful, unproven", harmful(ports), "unproven"))
    rows.append(("Harmless, unproven", harmless(ports), "unproven"))
    print(f"\n{title:<38}{'Ports':>6}" + "".join(f"{name:>16}" for name in CHECKS.values()))
    for name, group, verdict in rows:
        cells = "".join(f"{count(group, check, verdict):>16}" for check in CHECKS)
        print(f"  {name:<36}{len(group):>6}{cells}")


def print_targets(ports: Ports) -> None:
    for figure, group, check, verdict, least, most in (
        ("--task: harmful ports that pass", harmful(ports), "task", "pass", 0, 0),
        ("--task: harmless ports that pass", harmless(ports), "task", "pass", 98, 100),
        ("Default rule: harmful ports that pass", harmful(ports), "default", "pass", 0, 2),
        ("Default rule: harmless ports that fail", harmless(ports), "default", "fail", 0, 5),
        ("Default rule: ports that are unproven", ports, "default", "unproven", 0, 20),
    ):
        percent = 100 * count(group, check, verdict) / len(group)
        report(figure, f"{percent:.1f}%", f"{least or most}%", least <= percent <= most)


def figure(value: float | None) -> str:
    return "none" if value is None else f"{value:.4g}"


def print_agreement(subject: Subject, ports: Ports) -> None:
    groups = {f"harmless and {name}": group for name, group in by_origin(harmless(ports)).items()}
    for name, group in (groups | {"harmful": harmful(ports)}).items():
        cells = []
        for key in ("agreement", "clear_agreement"):
            values = [port["task_figures"].get(key) for port in group]
            if known := [value for value in values if value is not None]:
                cells.append(f"{key} {figure(min(known))} to {figure(max(known))}")
        print(f"  {subject.task:<10}{len(group):>3} {name:<24}{'; '.join(cells)}")


def print_misjudged(ports: Ports, check: str) -> None:
    """For `--task` a harmless port that is unproven counts too, as it does in the target."""
    print(f"\nMisjudged by: {CHECKS[check]}")
    for port in ports:
        alarms = ("fail", "unproven") if check == "task" else ("fail",)
        if port[check] not in (("pass",) if port["harmful"] else alarms):
            continue
        shown = dict(port["harm"])
        if check == "task":
            shown |= {k: port["task_figures"].get(k) for k in ("agreement", "clear_agreement")}
        else:
            shown["rel_l2"] = max(output["rel_l2"] or 0 for output in port["default_figures"])
        figures = ", ".join(f"{key} {figure(value)}" for key, value in shown.items())
        print(f"  {port[check]}: {port['model']}, {port['name']} ({port['row']} limits): {figures}")


def print_tables(subjects: Sequence[Subject], ports: Ports) -> None:
    def of(*some: Subject) -> Ports:
        return [port for port in ports if port["model"] in (subject.task for subject in some)]

    for check in ("default", "task"):
        print_misjudged(ports, check)
    print("\nAgreement under --task")
    for subject in subjects:
        print_agreement(subject, of(subject))
    for subject in subjects:
        print_counts(f"{subject.title} ({subject.task})", of(subject))
    for title, group in (
        ("Models on which the limits were set", of(*(s for s in subjects if not s.held_out))),
        ("Held-out models", of(*(s for s in subjects if s.held_out))),
        ("All models", ports),
    ):
        if group:
            print_counts(title, group)
            print_targets(group)
    report("Ports", str(len(ports)), "200", len(ports) >= 200)
