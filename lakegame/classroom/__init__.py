"""Teaching: lesson files and worksheets."""
