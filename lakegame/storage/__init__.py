"""Files that users keep: Q-tables in and out."""
