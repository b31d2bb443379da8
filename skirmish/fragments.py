from typing import Any

from django.core.cache.backends.locmem import LocMemCache

LONGEST = 20_000


class FragmentCache(LocMemCache):
    """A cache that skips long values. Django caps only their number, and an admin decides their length."""

    def set(self, key: Any, value: Any, *args: Any, **kwargs: Any) -> None:
        if len(value) <= LONGEST:
            super().set(key, value, *args, **kwargs)
