"""Predict: the class works out the next update."""
