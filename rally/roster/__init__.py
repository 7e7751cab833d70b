"""Rosters in and out. Only `matching`, `importing`, `writing` and the pages know the database."""
