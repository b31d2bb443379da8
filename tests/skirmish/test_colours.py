import re
from pathlib import Path

from django.conf import settings


def test_every_light_dark_colour_has_a_twin_for_older_browsers():
    for path in Path(settings.STATICFILES_DIRS[0], "css").glob("*.css"):
        css = path.read_text(encoding="utf-8")
        for name, light, dark in re.findall(r"([\w-]+): light-dark\((#\w+), (#\w+)\);", css):
            assert f"{name}: var(--if-light, {light}) var(--if-dark, {dark});" in css, path.name
