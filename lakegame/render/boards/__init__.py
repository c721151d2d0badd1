"""Boards made of characters, for where pixel art has no room or no colour."""
