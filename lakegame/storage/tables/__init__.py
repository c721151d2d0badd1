"""Q-tables in the forms that people have them."""
