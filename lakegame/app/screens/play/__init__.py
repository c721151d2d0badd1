"""Play: a person at the keys."""
