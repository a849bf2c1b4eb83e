"""Scoresheets for games with real tiles, and their CSV form."""
