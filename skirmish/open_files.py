"""How many connections the server can keep, given the system's limit on open files."""

import sys
from contextlib import suppress

MOST_CONNECTIONS = 500  # a phone keeps up to six open
_FILES_A_CONNECTION = 2  # its socket, and a file that it is being sent
_OTHER_FILES = 100  # the threads' databases, and so on


def connections_allowed() -> int:
    """Raise this process's limit, which on macOS starts at 256, and return how many connections it has room for."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource  # Windows has none.

    wanted = MOST_CONNECTIONS * _FILES_A_CONNECTION + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:  # No limit is -1.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < 0:
        return MOST_CONNECTIONS
    return max(10, min(MOST_CONNECTIONS, (soft - _OTHER_FILES) // _FILES_A_CONNECTION))
