"""The exact value and best line of a round between two sides, with every tile face up."""

from doublesix.engine.solver.solving import DEFAULT_LIMIT, Solution, SolverError, solve

__all__ = ["DEFAULT_LIMIT", "Solution", "SolverError", "solve"]
