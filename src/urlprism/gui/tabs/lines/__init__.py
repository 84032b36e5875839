"""The File tab: a file's lines, each with its findings."""
