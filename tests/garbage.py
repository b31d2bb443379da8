"""At Python's own rate, the garbage collector keeps walking the same code, catalogues and templates."""

import gc


def collect_less_often():
    """Leave alone all that exists now, and look at the rest less often."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)
