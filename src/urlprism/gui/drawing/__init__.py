"""Drawings that need only a painter and a look."""
