"""The game as a visitor plays it, in a process of its own and through a browser."""
