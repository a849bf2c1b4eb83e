"""Markdown tables, as the docs hold them."""

from collections.abc import Sequence
from statistics import mean, stdev

from doublesix.arena import Estimate
from doublesix.arena.statistics import student_t


def interval(estimate: Estimate, form: str = "+.2f") -> str:
    return f"{estimate.mean:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def mean_and_margin(values: Sequence[float], form: str) -> str:
    """The margin is that of a 95% interval."""
    margin = student_t(len(values) - 1) * stdev(values) / len(values) ** 0.5
    return f"{mean(values):{form}} ± {margin:{form.lstrip('+')}}"


def row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def print_heading(columns: Sequence[str]) -> None:
    print(f"\n{row(columns)}\n|---|{'--:|' * (len(columns) - 1)}", flush=True)
