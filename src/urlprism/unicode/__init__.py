"""What Unicode and the URL syntax say about a character."""
