"""Coach: the penguin learns by itself, and you arrange what it learns."""
