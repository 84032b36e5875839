"""Text widgets that are exact, mark invisible characters and paint only what shows."""
