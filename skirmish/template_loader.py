"""Loading our templates without their indentation."""

from django.template import Origin
from django.template.loaders import filesystem

from rules.web.indentation import unindented


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        """Return the template's source, unindented. Text that is put into it later is left as it is."""
        return unindented(super().get_contents(origin))
