"""`serve`: the game in a browser, with a seat and a process for each visitor."""
