"""Skirmish as real processes, on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode

from django.db import connection

from tests.forking import Fork


def url_of_the_test_database():
    """For a process that should share this test's data. The test must be transactional."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    where = {name.lower(): database[name] for name in ("HOST", "PORT", "USER", "PASSWORD") if database[name]}
    return f"postgres:///{database['NAME']}?{urlencode(where)}"


def _environment_for(folder, extra):
    own = {"SKIRMISH_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "skirmish.settings"}
    return os.environ | own | (extra or {})


@contextmanager
def python(folder, *arguments, environment=None, **options):
    """Starts a new interpreter, for a test of starting itself or of anything but the `skirmish` command."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    environment = _environment_for(folder, environment)
    with subprocess.Popen([sys.executable, *arguments], env=environment, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def skirmish(folder, *arguments, **environment):
    """Runs a command to its end, and gives its status and all that it printed."""
    with Fork(arguments, _environment_for(folder, environment), stderr=subprocess.STDOUT) as process:
        printed = process.communicate(timeout=120)[0]
        assert "Traceback" not in printed, printed
        return process.returncode, printed


def serving(folder, *options, environment=None, stderr=subprocess.PIPE):
    return Fork(["serve", "--port", "0", *options], _environment_for(folder, environment), stderr)


def serving_from_cold(folder):
    """Starts the server as a user does, in a new interpreter."""
    return python(folder, "-m", "skirmish", "serve", "--port", "0")


def address_of(server):
    line = server.stdout.readline() or (server.stderr and server.stderr.read())
    assert line.startswith("Skirmish is serving at"), line
    return line.split()[4].rstrip("/")


@contextmanager
def gunicorn(folder, **environment):
    """Three processes, as docs/hosting.md runs them. Gives their address."""
    assert skirmish(folder, "prepare", **environment)[0] == 0
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = ["-m", "gunicorn", "skirmish.wsgi", "--workers=3", "--threads=4", f"--bind=fd://{listener.fileno()}"]
        options = {"environment": environment | {"HOME": str(folder)}, "pass_fds": [listener.fileno()], "stderr": None}
        with python(folder, *command, **options) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.terminate()  # Killed outright, it would leave its workers behind.
                server.wait(60)
