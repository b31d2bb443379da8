"""The admin's pages for a table, every save of which is one change to the catalogue."""

from collections.abc import Iterator
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from rules.admin.forms import SeenForm
from rules.admin.layout import BookLayout, book_key
from rules.admin.saving import refuse_if_rows_changed, save_row, seen_words
from rules.changing import InconsistentError, changing_the_catalogue
from rules.engine.entries import BookEntry
from rules.engine.related_limits import new_warnings
from rules.engine.wording import counted
from rules.models import Book, CatalogueRow
from rules.store import current_catalogue
from rules.web.stale import StaleFormError


def _in_the_draft(request: HttpRequest, site: str) -> str:
    """Return the address of the same page among those that save into the draft."""
    page = request.get_full_path().removeprefix(reverse("admin:index", current_app=site))
    return reverse("draft:index") + page


class RowInline(BookLayout, admin.StackedInline):  # type: ignore[type-arg]
    extra = 1  # so that one can be added with JavaScript off

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, form=self.form_for(request), **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related(*self.fixed).order_by("position", "key")


class RowAdmin(BookLayout, admin.ModelAdmin):  # type: ignore[type-arg]
    change_form_template = "admin/rules/row_form.html"
    readonly_fields = ("key",)

    def rows_shown(self, row: Any) -> Iterator[CatalogueRow]:
        """Yield the rows that the page of `row` shows, and so could overwrite."""
        yield row
        for inline in self.inlines:
            links = [field.name for field in inline.model._meta.fields if field.related_model is self.model]
            yield from inline.model.objects.filter(**{links[0]: row})

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = self.form_for(request, refusal=getattr(request, "refusal", ()), **self.more_fields(obj))
        return super().get_form(request, obj, change, form=form, **kwargs)

    def more_fields(self, row: Any) -> dict[str, Any]:
        """Return any fields that the page has besides the row's own. `save_more` saves them."""
        return {}

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, unquote(object_id)) if object_id else None
        if row:
            request.book_key = getattr(row, "book_id", row.pk)  # type: ignore[attr-defined]
        book = Book.objects.filter(pk=book_key(request)).first()
        if object_id is None:
            if book is None:
                return self._choose_book(request)
            form_url = f"?book={book.pk}"
        seen = SeenForm.read(request)["seen"]
        if request.method != "POST" and row:
            # Read before the form's own rows, so that a change between the two makes the form stale.
            seen = seen_words(self.rows_shown(row))
        context = {"seen": " ".join(seen), "book": book, "draft_url": _in_the_draft(request, self.admin_site.name)}
        try:
            return super().changeform_view(request, object_id, form_url, context)
        except InconsistentError as error:
            reasons = error.reasons
        except StaleFormError as error:
            reasons = [str(error)]
        # All is undone. The second pass finds the form invalid, and so shows it as it was typed.
        request.refusal = ("Nothing was saved.", *reasons)  # type: ignore[attr-defined]
        return super().changeform_view(request, object_id, form_url, context)

    def may_be_in(self, book: BookEntry) -> bool:
        """Tell whether to offer this book for a new row."""
        return True

    def _choose_book(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        books = [book for book in current_catalogue().books if self.may_be_in(book)]
        context = {"title": f"Add {self.opts.verbose_name}: to which book?", "books": books}
        return TemplateResponse(
            request, "admin/rules/choose_book.html", self.admin_site.each_context(request) | context
        )

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Do nothing: `save_related` saves the row, so that it and its inlines are checked together."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        row = form.instance
        note = f"{'Changed' if change else 'Added'} the {self.opts.verbose_name} {row}."
        before = current_catalogue()
        with changing_the_catalogue(note, request.user.get_username()):
            if change:
                stored = self.model.objects.get(pk=row.pk)
                refuse_if_rows_changed(self.rows_shown(stored), SeenForm.read(request)["seen"])
            save_row(row)
            form.save_m2m()
            for formset in formsets:
                for inline_row in formset.save(commit=False):
                    save_row(inline_row)
                formset.save_m2m()
            self.save_more(form)
        for warning in new_warnings(before, current_catalogue()):
            messages.warning(request, warning)

    def save_more(self, form: Any) -> None:
        """Save the fields that `more_fields` added."""


class EntryAdmin(RowAdmin):
    list_display: Any = ("name", "book", "on_offer")
    list_filter: ClassVar[Any] = ("book", "retired")
    list_select_related: ClassVar[Any] = True
    search_fields: ClassVar[Any] = ("name", "aliases", "text", "book__name")
    actions = ("retire", "bring_back")

    @admin.display(boolean=True, ordering="retired", description="in use")
    def on_offer(self, entry: Any) -> bool:
        return not entry.retired

    @admin.action(description="Retire the selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        self._set_retired(request, entries, "Retired", retired=True)

    @admin.action(description="Bring back the selected %(verbose_name_plural)s", permissions=["change"])
    def bring_back(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        self._set_retired(request, entries, "Brought back", retired=False)

    def _set_retired(self, request: HttpRequest, entries: QuerySet[Any], done: str, *, retired: bool) -> None:
        try:
            with changing_the_catalogue(f"{done} {self.opts.verbose_name_plural}.", request.user.get_username()):
                chosen = list(entries.exclude(retired=retired))
                for entry in chosen:
                    entry.retired = retired
                    save_row(entry)
                    self.log_change(request, entry, f"{done}.")
        except InconsistentError as error:
            self.message_user(request, f"Nothing was changed. {' '.join(error.reasons)}", messages.ERROR)
        else:
            self.message_user(request, f"{done} {counted(len(chosen), 'row')}.", messages.SUCCESS)
