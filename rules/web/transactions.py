"""One transaction around a whole view, which locks nothing until the view first writes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

_current: ContextVar["ViewTransaction | None"] = ContextVar("view_transaction", default=None)


class ViewTransaction:
    """An atomic block that holds back SQLite's BEGIN, which takes the write lock, while the view only reads.

    So hashing a password or judging an import keeps nobody waiting. PostgreSQL needs no such help.
    """

    def __init__(self) -> None:
        self.committed_early = False
        self._stack = ExitStack()
        self._is_open = False
        self._begin = ""  # SQLite's BEGIN, as Django worded it
        self._first_write = ""
        self._first_write_undone = False

    @property
    def has_written(self) -> bool:
        return bool(self._first_write) or self.committed_early

    def roll_back(self) -> None:
        """Undo the transaction and end it. Later queries run outside it."""
        if self._is_open:
            transaction.set_rollback(True)
            self._close()

    def _open(self) -> None:
        self._stack.enter_context(connection.execute_wrapper(self._execute))
        self._stack.enter_context(transaction.atomic())
        self._is_open = True

    def _close(self) -> None:
        self._is_open = False
        self._stack.close()

    def _execute(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        if sql.startswith("BEGIN") and not self._is_open and not self._begin:
            self._begin = sql
            return None
        # A view's own atomic block starts with a SAVEPOINT, and so takes the lock before it reads.
        if self._is_open and not self._first_write and not sql.startswith("SELECT"):
            if self._begin:
                execute(self._begin, None, False, context)
            self._first_write = sql
        result = execute(sql, params, many, context)
        # If that block is refused, nothing is left to keep: unlock before the refusal's page is drawn.
        if sql == f"ROLLBACK TO {self._first_write}":
            self._first_write_undone = True
        elif sql == f"RELEASE {self._first_write}" and self._first_write_undone:
            if self._begin:
                execute("ROLLBACK", None, False, context)
            self._first_write = ""
            self._first_write_undone = False
        return result

    @contextmanager
    def _suspended(self) -> Iterator[None]:
        if not self._is_open or self._first_write:
            yield
            return
        self._close()
        self._begin = ""
        try:
            yield
            self.committed_early = True
        finally:
            self._open()


@contextmanager
def view_transaction() -> Iterator[ViewTransaction]:
    """Commit all of the block's writes together, unless it raises or rolls them back."""
    work = ViewTransaction()
    previous = _current.set(work)
    try:
        work._open()
        yield work
    except BaseException:
        work.roll_back()
        raise
    finally:
        _current.reset(previous)
        work._close()


def roll_back_view() -> None:
    """Undo and end the view's transaction, if it has one."""
    work = _current.get()
    if work:
        work.roll_back()


@contextmanager
def ahead_of_the_view() -> Iterator[None]:
    """Commit the block's writes at once and keep no lock, provided that the view has not yet written."""
    work = _current.get()
    if work is None:
        yield
        return
    with work._suspended():
        yield
