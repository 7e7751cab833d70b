"""At the finish: the leaderboard, held draws, tie-breaks, results and a player's own page."""
