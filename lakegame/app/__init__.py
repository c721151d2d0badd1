"""The Textual app. What keys do is plain state, which is tested with no terminal."""
