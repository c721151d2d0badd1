"""Train: an agent learning, step by step or flat out."""
