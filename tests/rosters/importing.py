"""Using the import page as a browser would."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

CLEAN = "Iron Warriors - 250 pts\nVorx (Aspiring Champion): power fist\n3x Chaos Space Marines with frag grenades"
HEADLESS = CLEAN.partition("\n")[2]


def as_upload(data, name="roster.dat"):
    return {"file": SimpleUploadedFile(name, data)}


def questions(preview):
    """Each field's name, by the words that it asks about."""
    found = re.findall(r'“(.*?)” <span class="hint">is not.*?<select name="(.*?)"', preview.text, re.DOTALL)
    return {unescape(text): name for text, name in found}


def send(client, preview, answers=None, save=True):
    fields = {questions(preview)[text]: answer for text, answer in (answers or {}).items()}
    fields["upload"] = re.search(r'name="upload" value="(.*?)"', preview.text)[1]
    return client.post(preview.request["PATH_INFO"], fields | ({"save": ""} if save else {}))
