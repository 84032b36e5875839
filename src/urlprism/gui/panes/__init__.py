"""The panes of the Inspect tab. Each knows the session, and no other pane."""
