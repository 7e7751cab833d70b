"""The route, and the pictures on the public page."""
