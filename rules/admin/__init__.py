"""The catalogue in the Django admin. Importing a module of pages registers them."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers what is unregistered below)
from django.contrib.auth.models import Group

from rules.admin import armouries, books, drafting, limits, lists, rolls, skills, units

__all__ = ["armouries", "books", "limits", "lists", "rolls", "skills", "units"]

admin.site.site_header = admin.site.site_title = "Skirmish"
admin.site.index_title = "The catalogue"
admin.site.enable_nav_sidebar = False
admin.site.unregister(Group)
drafting.register_every_table()
