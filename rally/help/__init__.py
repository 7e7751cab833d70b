"""The manual in docs/, shown inside the app."""
