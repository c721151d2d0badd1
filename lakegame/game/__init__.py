"""What keys do: playing, watching and training, as plain objects with no terminal."""
