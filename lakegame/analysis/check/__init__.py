"""`check`: whether each update of someone's own loop is right."""
