"""Loading our templates without their indentation, which is for readers and would add an eighth to every reply."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        """Return the template's source, unindented. Text that is put into it later is left as it is."""
        return _INDENTATION.sub("", super().get_contents(origin))
