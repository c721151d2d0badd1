"""Looking into learning: why a table does badly, and whether a loop is right."""
