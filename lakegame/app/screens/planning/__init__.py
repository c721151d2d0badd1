"""Planning: value iteration and policy iteration."""
