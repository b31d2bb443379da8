from django.urls import path

from skirmish.desk.views import adding, books, editing, history, importing, publishing

app_name = "prices"
urlpatterns = [
    path("", editing.desk, name="desk"),
    path("profiles/", editing.profiles, name="profiles"),
    path("weapons/", editing.weapons, name="weapons"),
    path("books/", books.books, name="books"),
    path("books/upload/", books.upload, name="upload"),
    path("books/<slug:book_key>.yaml", books.download, name="download"),
    path("caps/new/", adding.cap, name="cap"),
    path("skills/import/", adding.skills, name="skills"),
    path("preview/", publishing.preview, name="preview"),
    path("preview/rosters/", publishing.rosters, name="rosters"),
    path("spreadsheets/", importing.spreadsheet, name="spreadsheet"),
    path("spreadsheets/prices.<str:kind>", importing.export, name="export"),
    path("spreadsheets/profiles.csv", importing.export_profiles, {"what": "profiles"}, name="export_profiles"),
    path("spreadsheets/weapons.csv", importing.export_profiles, {"what": "weapons"}, name="export_weapons"),
    path("merge/", importing.merge, name="merge"),
    path("versions/", history.versions, name="versions"),
    path("versions/compare/", history.compare, name="compare"),
    path("versions/<int:number>/", history.version, name="version"),
    path("versions/<int:number>/restore/", importing.restore, name="restore"),
    path("changes/", history.changes, name="changes"),
]
