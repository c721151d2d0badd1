"""What is said of a run, a table, a comparison or a script: in a terminal, or as a web page."""
