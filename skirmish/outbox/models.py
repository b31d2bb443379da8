from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """A plain-text mail that has yet to be sent. It is deleted once it has been."""

    sender = models.TextField()
    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True, help_text="When it may next be tried.")
    tries = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.subject
