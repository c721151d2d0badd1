"""Watch: the learned, the optimal or the random player."""
