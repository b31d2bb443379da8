"""The catalogue's pages a second time, under /admin/draft/, where they show the draft and save into it.

Each request is a rehearsal: the draft is written to the rows, the ordinary page runs, and all of it is undone.
Whatever the page changed then joins the draft.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, reverse

from rules import store
from rules.pricing.draft import Draft, stage_entries

_ELSEWHERE = ("login", "logout", "password_change", "password_change_done", "autocomplete", "view_on_site")


class DraftSite(admin.AdminSite):
    site_header = site_title = "Skirmish"
    index_title = "The catalogue, as drafted"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [url for url in super().get_urls() if getattr(url, "name", None) not in _ELSEWHERE]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return admin.site.admin_view(_rehearsed(view), cacheable)


def _rehearsed(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def rehearse(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        request.current_app = site.name
        with transaction.atomic():
            store.lock_catalogue()
            draft = Draft.read()
            request.in_draft = {"size": draft.size, "way_out": reverse("admin:index")}  # type: ignore[attr-defined]
            rehearsal = store.Rehearsal(draft.catalogue)
            response = _undone(rehearsal, lambda: view(request, *args, **kwargs))
            if rehearsal.catalogue is not draft.catalogue:
                changes = store.changed_entries(draft.catalogue.entries, rehearsal.catalogue.entries)
                stage_entries(draft.catalogue.entries, changes, request.user.get_username())
        return response

    return rehearse


def _undone(rehearsal: store.Rehearsal, page: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Return the page's response, made while the rows held the rehearsal's catalogue."""
    with transaction.atomic():
        store.write_entries(store.changed_entries(store.current_catalogue().entries, rehearsal.catalogue.entries))
        outside = store.rehearsing.set(rehearsal)
        try:
            response = page()
            if isinstance(response, TemplateResponse):
                response.render()
        finally:
            store.rehearsing.reset(outside)
        transaction.set_rollback(True)
    return response


site = DraftSite("draft")


def register_every_table() -> None:
    """Give the draft's site each page that the catalogue's has."""
    for model, page in admin.site._registry.items():
        site.register(model, type(page))
