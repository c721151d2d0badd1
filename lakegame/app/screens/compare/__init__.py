"""Compare: settings against each other, over many seeds."""
