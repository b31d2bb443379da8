from django.urls import path

from rosters.games import pages as game_pages
from rosters.views import looks, sharing

app_name = "shared"

urlpatterns = [
    path("<slug:secret>/", sharing.shared, name="sheet"),
    path("<slug:secret>/print/", sharing.printed, name="print"),
    path("<slug:secret>/roster.json", sharing.as_json, name="json"),
    path("<slug:secret>/photos/<slug:photo_id>.jpg", looks.shared_photo, name="photo"),
    path("<slug:secret>/copy/", sharing.take_copy, name="copy"),
    path("<slug:secret>/play/", game_pages.against_shared, name="play"),
]
