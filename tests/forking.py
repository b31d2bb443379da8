"""Run `skirmish` in a fork of a process that has done its slow imports, which saves most of a second each time.

The fork is a process of its own, with its own environment, settings and connections, and it can be killed.
"""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

from django.apps import apps
from django.conf import settings
from django.db import connections

from skirmish import cli
from tests.garbage import collect_less_often

# None of these may read the settings as it is imported.
SLOW_IMPORTS = [
    "tests.forking",
    "django.contrib.admin",
    "django.db.backends.sqlite3.base",
    "django.db.migrations.executor",
    "jinja2",
    "openpyxl",
    "PIL.Image",
    "rosters.fixes",
    "rosters.picker",
    "rules.engine.consistency",
    "rules.engine.frozen",
]

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(SLOW_IMPORTS)


class Fork:
    """A running `skirmish` command, with the parts of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, environment, stderr=subprocess.PIPE):
        self.stdout, output = _pipe()
        self.stderr = None
        if stderr == subprocess.PIPE:
            self.stderr, errors = _pipe()
        elif stderr == subprocess.STDOUT:
            errors = output
        else:
            errors = Connection(os.dup(2))
        words = [str(argument) for argument in arguments]
        self._process = _forks.Process(target=_run, args=(words, environment, output, errors))
        with output, errors:
            self._process.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
        self.wait()
        self.stdout.close()
        if self.stderr:
            self.stderr.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def kill(self):
        self._process.kill()

    def wait(self):
        self._process.join()

    def communicate(self, timeout):
        """Wait for the end, and return what was printed on each stream."""
        with ThreadPoolExecutor(2) as readers:
            printed = [readers.submit(_read, stream) for stream in (self.stdout, self.stderr)]
            self._process.join(timeout)
            if self.returncode is None:
                self.kill()
                raise subprocess.TimeoutExpired("skirmish", timeout)
        return [text.result() for text in printed]


def _pipe():
    """Return a file to read, and its other end in a form that can be sent to a fork."""
    reading, writing = os.pipe()
    return os.fdopen(reading), Connection(writing)


def _read(stream):
    return stream.read() if stream else None


def _run(arguments, environment, output, errors):
    os.dup2(output.fileno(), sys.stdout.fileno())
    os.dup2(errors.fileno(), sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(environment)
    assert not settings.configured, "One of SLOW_IMPORTS read the settings, before this environment was set."
    collect_less_often()
    status = cli.main(arguments)
    if apps.ready:
        connections.close_all()  # A fork ends without the tidying up that would close them.
    sys.exit(status)
