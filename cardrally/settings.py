"""Django's settings. What a host may change comes from the environment."""

import os
from datetime import timedelta
from urllib.parse import urlsplit

import environ
from django.http.request import split_domain_port

from cardrally import assets, host_choices
from cardrally.computer.choices import set_by_host, stored_choices
from cardrally.data_folder import data_folder, secret_key

env = environ.Env()

DATA_DIR = data_folder()
SECRET_KEY: str = env.str("CARDRALLY_SECRET_KEY", default="") or secret_key(DATA_DIR)
DEBUG: bool = env.bool("CARDRALLY_DEBUG", default=False)

CHOICES = stored_choices()
PORT: int = env.int("CARDRALLY_PORT") if set_by_host("port") else CHOICES.port
LAN: bool = env.bool("CARDRALLY_LAN", default=False) if set_by_host("lan") else CHOICES.lan
LAN_ADDRESS = CHOICES.address
PUBLIC_URL = host_choices.public_url(env.str("CARDRALLY_PUBLIC_URL", default="") or CHOICES.public_url)
PROXIES = host_choices.proxies(env.str("CARDRALLY_PROXY", default="127.0.0.1" if PUBLIC_URL else ""))
MAIL_ACCOUNT = host_choices.mail_account(
    os.environ.get("CARDRALLY_EMAIL_URL", ""), os.environ.get("CARDRALLY_EMAIL_FROM", "")
)
SNAPSHOT_SECONDS: float = env.float("CARDRALLY_SNAPSHOT_SECONDS", default=120)
TILE_URL: str = env.str("CARDRALLY_TILE_URL", default="https://tile.openstreetmap.org/{z}/{x}/{y}.png")
TILE_CREDIT: str = env.str("CARDRALLY_TILE_CREDIT", default="© OpenStreetMap contributors")

# A laptop's address changes whenever it joins another hotspot, so on a LAN any name is let in.
ALLOWED_HOSTS = ["*"] if LAN else [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL, f"http://127.0.0.1:{PORT}", f"http://localhost:{PORT}"]

HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
if HTTPS:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    # A phone that opened its pass at an earlier, plain address must still be able to send its cards.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^api/"]
    # Short of the year that browsers' built-in lists ask for, so a club's name is never bound for good.
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "bootstrap",
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
    "leaflet",
    "rally",
    "checkpoints",
    "finish",
    "office",
    "casino",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "cardrally.error_pages.refuse_huge_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "axes.middleware.AxesMiddleware",
    "finish.confirm_changes.ConfirmChanges",
]

ROOT_URLCONF = "cardrally.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [assets.ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "rally.web.guards.template_context",
            ],
            "builtins": [
                "django.templatetags.static",
                "rally.templatetags.rally_tags",
                "rally.templatetags.word_tags",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
MESSAGE_TAGS = {40: "danger"}  # Bootstrap's word for an error

DATABASES = {"default": host_choices.database(os.environ.get("DATABASE_URL", ""), folder=DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "rallies"
# A car park shares one address, so only the name that was guessed at is locked, and only there.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "rally.web.throttle.client_address"
AXES_DISABLE_ACCESS_LOG = True
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "rally/accounts/locked_out.html"
CSRF_FAILURE_VIEW = "cardrally.error_pages.stale_form"

# Passes and tickets are in the path, so other sites are told only the origin.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 11 * 1024 * 1024

EDITION = assets.edition()
STATIC_URL = f"/static/{EDITION}/"
MANUAL_DIR = assets.ROOT / "docs"
STATICFILES_DIRS = [assets.ROOT / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "cardrally.logs.WithoutSecrets", "format": "%(asctime)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the visitor is told, and scanners are many
        "axes": {"level": "ERROR"},
        "cardrally": {"level": "WARNING"},
    },
}
