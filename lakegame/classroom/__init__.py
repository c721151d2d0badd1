"""Teaching: lessons, predicting an update, and worksheets."""
