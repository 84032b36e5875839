"""What a URL comes wrapped in. Each function takes one wrapping off, or gives None."""
