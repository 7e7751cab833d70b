"""On the road: draws, the slots that say which of them count, the check sheet and its API."""
