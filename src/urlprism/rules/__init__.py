"""The linter. A rule's check, wording, example and fix stand together."""
