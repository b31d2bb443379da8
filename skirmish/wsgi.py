"""For gunicorn and its like. Run `skirmish prepare` first."""

import os

from django.core.wsgi import get_wsgi_application

from skirmish import running

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "skirmish.settings")
os.environ.setdefault("SKIRMISH_COLLECTED_STATIC", "1")

application = get_wsgi_application()
running.begin()
