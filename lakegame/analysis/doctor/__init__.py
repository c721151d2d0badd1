"""`doctor`: why a table does badly, and what to change."""
