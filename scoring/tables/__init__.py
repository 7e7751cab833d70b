"""The kinds of file that `scoring.spreadsheet` reads, and what becomes of their rows."""
