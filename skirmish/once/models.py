from django.db import models


class Receipt(models.Model):
    """Proof that a form has acted. Neither column can be read without the form's token and fields."""

    key = models.CharField(primary_key=True, max_length=64)
    outcome = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
