"""Blind play: a secret lake, as the agent meets it."""
