from urllib.parse import quote_plus


def links_to(destination: str) -> dict[str, str]:
    """Directions in the phone's map apps, to an address or to coordinates."""
    if not (query := quote_plus(destination)):
        return {}
    return {
        "google": f"https://www.google.com/maps/dir/?api=1&destination={query}",
        "apple": f"https://maps.apple.com/?daddr={query}",
    }
