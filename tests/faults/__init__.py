"""The fault run: phones that resend and reorder, against a server that keeps being killed."""
