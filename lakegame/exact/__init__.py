"""Exact answers from the known model: the best policy, and what any policy earns."""
