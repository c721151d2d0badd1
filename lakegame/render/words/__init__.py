"""Steps, moves and sums as lines of styled text."""
