"""The process in which a user's script runs. Nothing here is done to any other process."""
