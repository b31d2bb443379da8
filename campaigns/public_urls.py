from django.urls import path

from campaigns.views.league import public

app_name = "public"

urlpatterns = [
    path("<slug:secret>/", public.page, name="page"),
    path("<slug:secret>/pairings/", public.pairings, name="pairings"),
    path("<slug:secret>/rounds/<int:number>/", public.pairings, name="round"),
    path("<slug:secret>/rounds/<int:number>/slips/", public.slips, name="slips"),
    path("<slug:secret>/lists/<int:seat_id>/", public.team, name="list"),
    path("<slug:secret>/standings.csv", public.standings_csv, name="standings-csv"),
    path("<slug:secret>/results.csv", public.results_csv, name="results-csv"),
    path("<slug:secret>/league.json", public.league_json, name="json"),
]
