"""Lessons, and the worked examples that they and the figures are made of."""
