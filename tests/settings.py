"""MoB's settings with a throw-away data folder. With DATABASE_URL, the same tests run on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["MOB_DATA"] = tempfile.mkdtemp(prefix="mob-tests-")
os.environ.pop("REDIS_URL", None)
atexit.register(shutil.rmtree, os.environ["MOB_DATA"], ignore_errors=True)

from mob.settings import *  # noqa: E402, F403

SECRET_KEY = str(SECRET_KEY)  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would first read all the static files.
WHITENOISE_AUTOREFRESH = True
# No worker runs beside a test client.
MOB_LARGE_PAGE_WAIT = 0
