"""Drive the Chromium on this computer against a live server. `page.goto("/")` opens the home page."""

import os

import pytest
from django.core.servers.basehttp import WSGIRequestHandler

from tests import chromium

# Playwright keeps an event loop running in the test thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# As the real servers do. Otherwise each reply on a kept connection waits 40 ms between its headers and its body.
WSGIRequestHandler.disable_nagle_algorithm = True

REPORT_CSP_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP ${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`));
});
"""


def pytest_runtest_setup():
    """Skip from here, because pytest folds these skips into one line and gives a fixture's a line each."""
    if chromium.is_available():
        return
    if chromium.is_required():
        pytest.fail(chromium.MISSING, pytrace=False)
    pytest.skip(chromium.MISSING)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    arguments = ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
    arguments.append("--js-flags=--no-maglev --no-turbofan")  # No page lasts long enough to repay optimising its code.
    return {**browser_type_launch_args, "executable_path": chromium.installed_path(), "args": arguments}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, live_server):
    return {**browser_context_args, "base_url": live_server.url}


@pytest.fixture
def page_errors():
    """Uncaught exceptions and CSP violations from every page of the test. Any left here fail it."""
    errors = []
    yield errors
    assert not errors, "\n".join(errors)


@pytest.fixture
def new_context(transactional_db, page_errors, new_context):
    """Open another browser, with its own cookies. Argument order closes browsers before the database is flushed."""

    def watched_context(**options):
        context = new_context(**options)
        context.set_default_timeout(10_000)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("weberror", lambda failure: page_errors.append(failure.error.message))
        return context

    return watched_context
