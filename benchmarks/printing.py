"""Markdown tables, as the docs hold them."""

from collections.abc import Sequence
from statistics import mean, stdev

from doublesix.arena import Estimate
from doublesix.arena.statistics import student_t


def interval(estimate: Estimate, form: str = "+.2f") -> str:
    if estimate.low is None:  # One deal has no interval.
        return f"{estimate.mean:{form}}"
    return f"{estimate.mean:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def margin(values: Sequence[float]) -> float:
    """Half the width of the mean's 95% interval."""
    return student_t(len(values) - 1) * stdev(values) / len(values) ** 0.5


def mean_and_margin(values: Sequence[float], form: str = "+.2f") -> str:
    return f"{mean(values):{form}} ± {margin(values):{form.lstrip('+')}}"


def row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def print_heading(columns: Sequence[str]) -> None:
    print(f"\n{row(columns)}\n|---|{'--:|' * (len(columns) - 1)}", flush=True)
