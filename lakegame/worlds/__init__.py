"""The worlds: their rules, taken from Gymnasium, and where things are on their boards."""
