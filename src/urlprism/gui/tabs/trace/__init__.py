"""The Trace tab and its three pages."""
