"""The search from what was sent to what arrived."""
