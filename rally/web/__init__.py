"""What all pages share: guards, page shapes, the page cache, the throttle, addresses and search."""
