"""Django's settings, from the environment. docs/settings.md lists the variables."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.utils.functional import lazy

from mob import environment as env
from mob import lab_login_settings
from mob.paths import ASSETS, data_folder
from mob.redis_address import redis_address
from mob.secret_key import stored_secret_key
from pageseg.limits import DEFAULT_LIMITS, Limits

MOB_DATA = data_folder()
MOB_URL = env.site_address("MOB_URL")
_redis = redis_address("REDIS_URL")
REDIS_URL = _redis.url
MOB_REDIS_TLS = _redis.tls
MOB_EMBEDDED_WORKER = not REDIS_URL
MOB_ALLOW_PRIVATE_ADDRESSES = env.flag("MOB_ALLOW_PRIVATE_ADDRESSES")
MOB_UPLOADS_PER_MINUTE = env.number("MOB_UPLOADS_PER_MINUTE", 6_000)
MOB_QUOTA_BYTES = env.number("MOB_QUOTA_BYTES", 2 * 1024**3)
MOB_SIGN_UP = env.text("MOB_SIGN_UP", "open").lower()
MOB_SIGN_UP_DOMAINS = env.text("MOB_SIGN_UP_DOMAINS").replace(",", " ").split()
MOB_OIDC_ISSUER = lab_login_settings.issuer()
MOB_OIDC_NAME = env.text("MOB_OIDC_NAME", urlsplit(MOB_OIDC_ISSUER).hostname or "")
MOB_OIDC_ADMIT_ALL = env.flag("MOB_OIDC_ADMIT_ALL")
MOB_METRICS_TOKEN = env.text("MOB_METRICS_TOKEN")
MOB_LIMITS = Limits(
    blocks=env.number("MOB_MAX_BLOCKS", DEFAULT_LIMITS.blocks),
    width=env.number("MOB_MAX_WIDTH", DEFAULT_LIMITS.width),
    height=env.number("MOB_MAX_HEIGHT", DEFAULT_LIMITS.height),
    upload_bytes=env.number("MOB_MAX_UPLOAD_BYTES", DEFAULT_LIMITS.upload_bytes),
)

DEBUG = env.flag("MOB_DEBUG")
MOB_GIVEN_SECRET_KEY = env.text("MOB_SECRET_KEY")
SECRET_KEY = MOB_GIVEN_SECRET_KEY or lazy(stored_secret_key, str)(MOB_DATA)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(MOB_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [MOB_URL] if MOB_URL else []
CSRF_FAILURE_VIEW = "mob.error_pages.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = MOB_LIMITS.upload_bytes
ROOT_URLCONF = "mob.urls"
WSGI_APPLICATION = "mob.wsgi.application"
SILENCED_SYSTEM_CHECKS = env.text("MOB_SILENCED_CHECKS").replace(",", " ").split()

_is_https = MOB_URL.startswith("https:")
# MoB speaks no TLS, so an https address has a proxy in front. Without one, anybody could write these headers.
MOB_PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = env.number("MOB_PROXIES", int(_is_https), least=int(_is_https))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if MOB_PROXIES else None
if _is_https:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = urlsplit(MOB_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # The browsers' preload list takes whole domains, for good. That is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS.append("security.W021")

MOB_APPS = [
    "accounts",
    "repository",
    "jobs",
    "repository.capturing",
    "repository.crawls",
    "webhooks",
    "segmentations",
    "segmentations.editor",
    "segmentations.exchange",
    "segmentations.extension",
    "evaluation",
    "evaluation.automatic",
    "campaigns",
    "extraction.site_templates",
    "extraction.search",
    "extraction.wrappers",
    "extraction.acquisition",
    "watches",
    "mob.operations",
]
INSTALLED_APPS = [
    *MOB_APPS,
    "extraction.runs",
    "mob",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.headless",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "mob.operations.requests.observe",
    "mob.operations.requests.admit_probes",
    "django.middleware.security.SecurityMiddleware",
    "mob.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "mob.operations.outages.ExplainOutages",
    "mob.middleware.RefuseBadInput",
    "mob.middleware.refuse_another_person",
    "campaigns.paid.confinement.ConfineParticipants",
    "mob.middleware.hold_files",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

DATABASES: dict[str, dict[str, Any]]
if _url := env.address("DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgres://USER:PASSWORD@HOST/NAME"):
    DATABASES = {"default": {**environ.Env.db_url_config(_url), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": MOB_DATA / "mob.sqlite3"}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Writers queue for the lock at BEGIN, where they can wait, and a commit is on disk before it is acknowledged.
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    DATABASES["default"]["ENGINE"] = "mob.postgresql"
    DATABASES["default"]["OPTIONS"] = {"connect_timeout": 10, **DATABASES["default"].get("OPTIONS", {})}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "mob.cache.SharedCache",
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": "mob",
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 2, **MOB_REDIS_TLS},
    }

STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "mob.storage.AtomicFileStorage", "OPTIONS": {"location": MOB_DATA / "files"}},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if _bucket := env.text("MOB_S3_BUCKET"):
    _endpoint = env.address("MOB_S3_ENDPOINT", ("http", "https"), "https://s3.example.org")
    STORAGES["default"] = {
        "BACKEND": "mob.s3_storage.BucketStorage",
        "OPTIONS": {"bucket_name": _bucket, "endpoint_url": _endpoint or None, "location": env.text("MOB_S3_PREFIX")},
    }
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.permissions.permissions_context",
            ],
            "builtins": ["mob.templatetags.slots", "mob.templatetags.stored_messages"],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français")]
# The second rewords the texts of Django, allauth and DRF that say "usted".
LOCALE_PATHS = [ASSETS / "locale", ASSETS / "locale" / "_libraries"]
# Seconds, and less than the minute after which proxies give up.
MOB_LARGE_PAGE_WAIT = 45
MOB_EXAMPLE_ONTOLOGIES = ASSETS / "examples" / "ontologies"
TIME_ZONE = "UTC"

EMAIL_URL = env.address("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://USER:PASSWORD@HOST:587")
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if EMAIL_URL:
    vars().update(environ.Env.email_url_config(EMAIL_URL, backend="mob.mail.SmtpBackend"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.text("MOB_FROM_EMAIL", f"MoB <mob@{urlsplit(MOB_URL).hostname or 'localhost'}>")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.sign_up_form.AdmissionForm"
ACCOUNT_FORMS = {
    "reset_password_from_key": "accounts.password_forms.ResetForm",
    "change_password": "accounts.password_forms.ChangeForm",
    "set_password": "accounts.password_forms.SetForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.USERNAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
# Gives the waiting account of a known address its address row, as any other has.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_CONFIRM_EMAIL_ON_GET = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[MoB] "
# A whole class may sign up at once from one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "300/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "reset_password": "120/m/ip,5/m/key",
    "signup_mail": "5/10m/key",
}
SOCIALACCOUNT_ADAPTER = "accounts.lab_login.adapter.LabAdapter"
if MOB_OIDC_ISSUER:
    INSTALLED_APPS.append("allauth.socialaccount.providers.openid_connect")
    SOCIALACCOUNT_PROVIDERS = lab_login_settings.providers(MOB_OIDC_ISSUER, MOB_OIDC_NAME)
HEADLESS_CLIENTS = ("app", "browser")
HEADLESS_TOKEN_STRATEGY = "accounts.adapters.ApiTokenStrategy"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.authentication.ByPermissionTable"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["mob.api.parsers.JsonParser", "rest_framework.parsers.MultiPartParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "mob.api.parsers.AnyAcceptHeader",
    "DEFAULT_PAGINATION_CLASS": "mob.api.pagination.Pagination",
    "DEFAULT_THROTTLE_CLASSES": ["mob.api.write_rate.WriteThrottle"],
    "DEFAULT_SCHEMA_CLASS": "mob.api.schema.SchemaWithErrors",
    "EXCEPTION_HANDLER": "mob.api.errors.handle_exception",
    "NUM_PROXIES": MOB_PROXIES,
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "MoB API",
    "DESCRIPTION": "Upload segmentations of web pages, and read their ground truth.",
    "VERSION": "1",
    "TAGS": [{"name": name} for name in ("segmentations", "captures", "pages", "collections", "labels", "me")],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_USE_SSL = MOB_REDIS_TLS or False
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0} if REDIS_URL else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "consensus"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# Without it, Celery opens a new database connection for each task.
CELERY_DB_REUSE_MAX = 10_000

_log_level = env.choice("MOB_LOG_LEVEL", "info" if REDIS_URL else "warning", ("info", "warning", "error")).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "mob.operations.logs.json_formatter"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": env.choice("MOB_LOG_FORMAT", "json" if REDIS_URL else "text", ("json", "text")),
        }
    },
    "root": {"handlers": ["stderr"], "level": "ERROR" if _log_level == "ERROR" else "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "mob": {"level": _log_level},
        "jobs": {"level": _log_level},
    },
}
