from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from rosters.views import odds
from rules.admin import drafting
from skirmish.health import healthz
from skirmish.home import home

urlpatterns = [
    path("", home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("skirmish.accounts.urls")),
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True), name="admin_login"),
    path("admin/draft/", drafting.site.urls),
    path("admin/", admin.site.urls),
    path("api/", include("rosters.api_urls")),
    path("prices/", include("skirmish.desk.urls")),
    path("rules/lists/<str:list_key>/odds/", odds.of_model_type, name="odds"),
    path("rules/", include("rules.reference.urls")),
    path("campaigns/", include("campaigns.urls")),
    path("events/", include("campaigns.public_urls")),
    path("rosters/", include("rosters.urls")),
    path("games/", include("rosters.games.urls")),
    path("shared/", include("rosters.shared_urls")),
]
