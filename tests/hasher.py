from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """The real algorithm, so that the real server takes its hashes, without the million rounds."""

    iterations = 1
