"""Debug: a user's own script, learning."""
