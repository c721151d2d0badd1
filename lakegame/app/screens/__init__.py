"""A folder for each screen: its state, which needs no Textual, its widgets and its CSS."""
