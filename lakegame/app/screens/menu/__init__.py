"""A list to choose from: the menu, the levels or the lessons."""
