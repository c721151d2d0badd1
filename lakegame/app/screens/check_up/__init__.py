"""The check-up: why a run is not learning."""
