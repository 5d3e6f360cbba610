"""Settings for the three Django sites. SITE names one, and DATA is the folder for its database and uploads."""
import os
from pathlib import Path

SITE = os.environ["SITE"]
DATA = Path(os.environ["DATA"])

WAGTAIL = ["contrib.redirects", "embeds", "sites", "users", "documents", "images", "search", "admin"]
APPS = {
    "shop": ["django.contrib.admin"],
    "journal": [*(f"wagtail.{name}" for name in WAGTAIL), "wagtail", "taggit"],
    "desk": [],
}
INSTALLED_APPS = [
    SITE,
    *APPS[SITE],
    *(f"django.contrib.{name}" for name in ["auth", "contenttypes", "messages", "staticfiles"]),
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
ROOT_URLCONF = f"{SITE}.urls"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "data.db",
        "OPTIONS": {"transaction_mode": "IMMEDIATE"},
    }
}
# Tables made straight from the models take seconds, where Wagtail's migrations take a minute.
MIGRATION_MODULES = dict.fromkeys(
    ["admin", "auth", "contenttypes", "taggit", "wagtailcore", "wagtaildocs", "wagtailredirects"]
    + [f"wagtail{name}" for name in WAGTAIL]
)
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DEBUG = True
SECRET_KEY = "for a throwaway site on loopback"
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
STATICFILES_DIRS = [os.environ["COMPONENTS"]]
MEDIA_ROOT = DATA / "media"
MEDIA_URL = "/media/"

# A login must outlive a reset of the database, and the sites' cookies share one host.
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
SESSION_COOKIE_NAME = f"{SITE}_session"
CSRF_COOKIE_NAME = f"{SITE}_csrf"

WAGTAIL_SITE_NAME = "Harbour Journal"
WAGTAILADMIN_BASE_URL = "http://127.0.0.1"
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILSEARCH_BACKENDS = {"default": {"BACKEND": "wagtail.search.backends.database.fallback"}}
