#!/bin/sh
# Installs a Chromium unless MOB_CHROMIUM or PATH has one. The argument is the Python that has MoB.
set -e
python="$1"
if "$python" -c 'import sys; from pageseg.chromium import find_chromium; sys.exit(not find_chromium())'; then
    exit 0
fi
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-liberation fonts-noto-core
else
    "$python" -m playwright install chromium
fi
