"""Runs each line of standard input, which is code as JSON, in a fork of a process that has loaded Django once."""

import json
import os
import sys
import tempfile
import traceback

from django.db import connections


def _run(code, out, err):
    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    status = 0
    try:
        exec(code, {})
        connections.close_all()
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def answer_lines():
    """Answers each with a line of JSON: the exit status, the output and the errors."""
    for line in sys.stdin:
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            if not (child := os.fork()):
                _run(json.loads(line), out, err)
            status = os.waitpid(child, 0)[1]
            out.seek(0)
            err.seek(0)
            sys.stdout.write(json.dumps([status, out.read(), err.read()]) + "\n")
            sys.stdout.flush()
