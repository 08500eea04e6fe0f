"""Judging turns: by equity, by simulation, exactly, and through a whole record."""
