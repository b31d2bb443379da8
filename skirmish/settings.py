"""Settings that are safe to serve as they stand. The environment changes the few that vary."""

import os
import re
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from skirmish import databases, datafolder, mail_server

env = environ.Env()

# A wheel carries fixtures, templates and static files inside the package; a checkout, at its root.
_PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE_DIR if (_PACKAGE_DIR / "fixtures").is_dir() else _PACKAGE_DIR.parent
# The tests give the processes that they start a smaller catalogue.
FIXTURES_DIR = Path(env.str("SKIRMISH_TEST_FIXTURES_DIR", default="") or BASE_DIR / "fixtures")

DATA_DIR = datafolder.locate()
datafolder.create(DATA_DIR)

DEBUG = env.bool("SKIRMISH_DEBUG", default=False)
# Not `env.str`, which takes a value that starts with $ for the name of another variable.
SECRET_KEY = os.environ.get("SKIRMISH_SECRET_KEY") or datafolder.secret_key(DATA_DIR)

# `skirmish serve` adds the names by which its --host is reached.
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *env.list("SKIRMISH_ALLOWED_HOSTS", default=[])]

SITE_URL = env.str("SKIRMISH_SITE_URL", default="").strip().rstrip("/").lower()
if SITE_URL:
    _site = re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?", SITE_URL)
    if not _site:
        raise ImproperlyConfigured(f"SKIRMISH_SITE_URL must look like https://club.example, not {SITE_URL!r}.")
    ALLOWED_HOSTS.append(_site[1])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

# We never speak TLS ourselves, so an https address means a public site behind a proxy.
_public = SITE_URL.startswith("https:")
_proxies = env.str("SKIRMISH_PROXIES", default="") or ("1" if _public else "0")
if not _proxies.isdecimal():
    raise ImproperlyConfigured(f"SKIRMISH_PROXIES must be a number, not {_proxies!r}.")
PROXIES = int(_proxies)
if _public:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
    "skirmish.accounts",
    "skirmish.once",
    "skirmish.outbox",
    "rules",
    "rosters",
    "campaigns",
]

MIDDLEWARE = [
    "skirmish.middleware.see_past_proxies",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "skirmish.middleware.never_store_pages",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "skirmish.isolating.isolate_directions",
    "skirmish.middleware.refuse_large_bodies",
    "skirmish.failures.ExplainFailures",
    "skirmish.once.middleware.ActOnce",
    "axes.middleware.AxesMiddleware",
]

# Room for a 5 MB roster file, which grows by a third as its preview's form carries it. Uploads stay in memory.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]

ROOT_URLCONF = "skirmish.urls"
WSGI_APPLICATION = "skirmish.wsgi.application"

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
_LOADERS = ["skirmish.template_loader.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "builtins": [
                "rosters.templatetags.drawing",
                "rosters.templatetags.looks",
                "rosters.templatetags.sheets",
                "skirmish.once.tokens",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Database

DATABASES = {"default": databases.configured(env.str("DATABASE_URL", default=""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Each list's rules, as drawn under its sheets. Their keys name the books' version, so processes need not share them.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"},
    "template_fragments": {"BACKEND": "skirmish.fragments.FragmentCache", "OPTIONS": {"MAX_ENTRIES": 300}},
    # Each is kept with its campaign's edition, which every request checks.
    "public_pages": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "public_pages",
        "TIMEOUT": 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "rosters:mine"
LOGOUT_REDIRECT_URL = "home"

# A club shares one address, so a lock-out takes the username and the address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "skirmish.accounts.lockout.attempted_username"
AXES_CLIENT_IP_CALLABLE = "skirmish.accounts.lockout.network_address"
AXES_LOCKOUT_CALLABLE = "skirmish.accounts.lockout.locked_out"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

# Mail

OUTBOX_BACKEND = "django.core.mail.backends.smtp.EmailBackend"  # what takes mail from the outbox
SENDS_MAIL = bool(env.str("EMAIL_URL", default=""))
if SENDS_MAIL:
    if not SITE_URL:
        raise ImproperlyConfigured("EMAIL_URL needs SKIRMISH_SITE_URL too, for the links in the mail.")
    vars().update(mail_server.settings_for(env.str("EMAIL_URL")))
    DEFAULT_FROM_EMAIL = env.str("SKIRMISH_MAIL_FROM", default=f"skirmish@{urlsplit(SITE_URL).hostname}")
EMAIL_TIMEOUT = 10

# Static files

STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]

# `skirmish serve` and `skirmish.wsgi` turn this on, for hashed, compressed copies. Without it, the source is served.
if env.bool("SKIRMISH_COLLECTED_STATIC", default=False):
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "skirmish.static_files.HashedStaticFiles"},
    }
else:
    WHITENOISE_USE_FINDERS = True
    WHITENOISE_AUTOREFRESH = True
    WHITENOISE_MAX_AGE = 0

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

# Django's default prints errors only under DEBUG, and otherwise mails them to admins that we don't have.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # A short queue is normal: one page asks for more files at once than there are threads.
        "waitress.queue": {"level": "ERROR"},
    },
}
