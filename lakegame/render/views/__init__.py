"""One view for each mode: what goes into each part of the screen."""
