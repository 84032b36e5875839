"""Whole URLs: splitting, the two standards, editing, comparing and building."""
