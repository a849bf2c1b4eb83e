"""Markdown tables, as the docs hold them."""

from collections.abc import Sequence

from doublesix.arena import Estimate


def interval(estimate: Estimate, form: str = "+.2f") -> str:
    return f"{estimate.mean:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def print_heading(columns: Sequence[str]) -> None:
    print(f"\n{row(columns)}\n|---|{'--:|' * (len(columns) - 1)}", flush=True)
