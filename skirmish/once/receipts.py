"""Storing what a form did, where only a repeat of the same form can find or read it."""

import base64
import hashlib
import json
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from skirmish.once.models import Receipt

KEPT_FOR = timedelta(days=1)


class SentForm:
    """A post's address, fields and files. Another button or a corrected field makes it a different one."""

    def __init__(self, request: HttpRequest) -> None:
        content = json.dumps([request.get_full_path(), sorted(request.POST.lists()), _file_digests(request)])
        self._key = salted_hmac("skirmish.once.key", content, algorithm="sha256").hexdigest()
        self._secret = salted_hmac("skirmish.once.secret", content, algorithm="sha256").digest()

    def stored_outcome(self) -> str | None:
        """Return the outcome of an earlier sending, if there was one."""
        sealed = Receipt.objects.filter(key=self._key).values_list("outcome", flat=True).first()
        return None if sealed is None else self._masked(base64.b64decode(sealed)).decode()

    def store_outcome(self, outcome: str) -> bool:
        """Store the outcome, or return False if another sending has. This waits for one that is about to commit."""
        sealed = base64.b64encode(self._masked(outcome.encode())).decode()
        try:
            with transaction.atomic():
                Receipt.objects.create(key=self._key, outcome=sealed)
        except IntegrityError:
            return False
        Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        return True

    def _masked(self, data: bytes) -> bytes:
        """Encrypt or decrypt an outcome, which may hold cookies. The secret is never stored, and serves one form."""
        mask = hashlib.shake_256(self._secret).digest(len(data))
        return bytes(byte ^ masking for byte, masking in zip(data, mask, strict=True))


def _file_digests(request: HttpRequest) -> list[tuple[str, str | None, str]]:
    digests = []
    for field in sorted(request.FILES):
        for file in request.FILES.getlist(field):
            digests.append((field, file.name, hashlib.sha256(file.read()).hexdigest()))
            file.seek(0)
    return digests
