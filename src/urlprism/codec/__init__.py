"""Percent-encoding and decoding, exact and tolerant, with maps back to the source."""
