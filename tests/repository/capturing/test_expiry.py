import os
import subprocess
import sys

_SWEEPERS_AT_START = """
import django
django.setup()
from jobs import sweep
print(*(function.__name__ for function in sweep._SWEEPERS["consensus"]))
"""


def test_a_worker_expires_failed_captures_without_having_loaded_a_template(tmp_path):
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "mob.settings", "MOB_DATA": str(tmp_path)}
    started = subprocess.run(
        [sys.executable, "-c", _SWEEPERS_AT_START], env=environment, capture_output=True, text=True, check=True
    )
    assert "expire_failed_captures" in started.stdout.split()
