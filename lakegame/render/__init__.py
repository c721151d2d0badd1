"""Takes data, and gives cells and styled lines. It knows nothing of the app or of Textual."""
