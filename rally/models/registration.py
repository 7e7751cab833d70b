"""Registration from a phone."""
