#!/usr/bin/env python
"""Django's management commands. An installed MoB has them as `mob manage`."""

import sys

from mob.cli import main

if __name__ == "__main__":
    main(["manage", *sys.argv[1:]])
