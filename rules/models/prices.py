from django.db import models


class BookSnapshot(models.Model):
    """Every entry of one book at one moment. Versions in which the book is the same share it."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="Of its entries.")
    entries = models.JSONField(help_text="Each entry's fields, by table and then by key.")

    def __str__(self) -> str:
        return self.digest


class PriceVersion(models.Model):
    """Every book at one moment. Versions are only ever added."""

    number = models.PositiveIntegerField(primary_key=True)
    note = models.TextField()
    author = models.CharField(max_length=150, blank=True)
    published_at = models.DateTimeField(auto_now_add=True)
    books = models.JSONField(default=dict, help_text="The digest of each book's snapshot, by the book's key.")
    figures = models.JSONField(help_text="Each figure's value and origin, by key.")

    class Meta:
        ordering = ("-number",)

    def __str__(self) -> str:
        return f"Version {self.number}"


class DraftFigure(models.Model):
    """A change that waits to be published. The site has one draft, which its admins share."""

    key = models.CharField(primary_key=True, max_length=210)
    figure = models.JSONField()
    was = models.JSONField(help_text="What was published when this was drafted.")
    author = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return self.key


class DraftEntry(models.Model):
    """A new entry that waits to be published, or changes to an entry other than its figures."""

    table = models.CharField(max_length=20)
    key = models.CharField(max_length=200)
    fields = models.JSONField(help_text="The values of the fields that differ, or of all if the entry is new.")
    was = models.JSONField(help_text="What was published in those fields when they were drafted.")
    author = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["table", "key"], name="one_draft_an_entry"),)

    def __str__(self) -> str:
        return self.key


class DraftRestore(models.Model):
    """The version that the draft goes back to, in all but the figures that it holds itself. There is one at most."""

    version = models.OneToOneField(PriceVersion, models.PROTECT, primary_key=True, related_name="+")
    author = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return f"Back to version {self.version_id}"
