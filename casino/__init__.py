"""A baccarat table played for chips. It never touches fees or prizes."""
