"""Following a user's training loop from inside its own process."""
