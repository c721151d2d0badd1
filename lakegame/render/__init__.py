"""Pictures made of characters, for the screen and for commands. Nothing here needs Textual."""
