"""The whole installation as one SQLite file, whichever database it runs on. See docs/backups.md."""
