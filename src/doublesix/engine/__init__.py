"""Compiled rules, beliefs and search. Importing this package alone does not load numba."""
