"""The server's threads: one pool for requests that only read, and another for the rest."""

from typing import Any

from waitress.task import ThreadedTaskDispatcher

READERS = 8
WRITERS = 4  # More would only queue for the same lock.


class ThreadPools(ThreadedTaskDispatcher):
    """Keeps pages and /healthz answering however many writers are waiting for the database."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(READERS)
        self.writers = ThreadedTaskDispatcher()
        self.writers.set_thread_count(WRITERS)

    def add_task(self, task: Any) -> None:
        """Queue a connection by the method of its next request."""
        if getattr(task.requests[0], "command", "") in ("GET", "HEAD"):  # A malformed one has none.
            super().add_task(task)
        else:
            self.writers.add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self.writers.shutdown(cancel_pending, timeout)
        return super().shutdown(cancel_pending, timeout)
