from django.urls import path

from rosters.games import pages as game_pages
from rosters.views import editor, exporting, history, importing, library, looks, odds, play, printing, sharing, variants
from rosters.views.selecting import select

app_name = "rosters"

urlpatterns = [
    path("", library.mine, name="mine"),
    path("new/<str:list_key>/", library.start, name="start"),
    path("import/", importing.import_roster, name="import"),
    path("empty-bin/", library.empty_bin, name="empty_bin"),
    path("all.zip", exporting.everything, name="export_all"),
    path("<slug:roster_id>/", editor.sheet, name="sheet"),
    path("<slug:roster_id>/edit/", editor.edit, name="edit"),
    path("<slug:roster_id>/print/", printing.page, name="print"),
    path("<slug:roster_id>/history/", history.history, name="history"),
    path("<slug:roster_id>/history/<int:number>/", history.revision, name="revision"),
    path("<slug:roster_id>/share/", sharing.share, name="share"),
    path("<slug:roster_id>/export/", exporting.page, name="export"),
    path("<slug:roster_id>/roster.json", exporting.as_json, name="export_json"),
    path("<slug:roster_id>/roster.txt", exporting.as_text, name="export_text"),
    path("<slug:roster_id>/play/", play.play, name="play"),
    path("<slug:roster_id>/games/", game_pages.of_roster, name="games"),
    path("<slug:roster_id>/choose/", select, name="play_select"),
    path("<slug:roster_id>/play/odds/", odds.in_play, name="play_odds"),
    path("play-worker.js", play.worker, name="play_worker"),
    path("<slug:roster_id>/odds/", odds.of_member, name="odds"),
    path("<slug:roster_id>/look/", looks.page, name="look"),
    path("<slug:roster_id>/photos/", looks.change_photo, name="change_photo"),
    path("<slug:roster_id>/photos/<slug:photo_id>.jpg", looks.photo, name="photo"),
    path("<slug:roster_id>/variants/", variants.page, name="variants"),
    path("<slug:roster_id>/compare/", variants.compare, name="compare"),
    path("<slug:roster_id>/copy/", library.copy, name="copy"),
    path("<slug:roster_id>/delete/", library.delete, name="delete"),
    path("<slug:roster_id>/restore/", library.restore, name="restore"),
]
