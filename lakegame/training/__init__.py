"""Learning: the settings, the one compiled loop, and a run of it."""
