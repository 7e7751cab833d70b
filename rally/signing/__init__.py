"""Who signs the waiver, at the desk or on their own phone."""
