from django.urls import path

from rosters.games import pages, syncing
from rosters.views import play

app_name = "games"

urlpatterns = [
    path("", pages.mine, name="mine"),
    path("play-worker.js", play.worker, name="play_worker"),
    path("join/<slug:secret>/", pages.join, name="join"),
    path("move/<slug:secret>/", pages.move, name="move"),
    path("<slug:side_id>/", pages.play, name="play"),
    path("<slug:side_id>/odds/", pages.odds, name="odds"),
    path("<slug:side_id>/options/", pages.options, name="options"),
    path("<slug:side_id>/choose/", pages.choose, name="choose"),
    path("<slug:side_id>/news/", syncing.poll, name="news"),
    path("<slug:side_id>/marks/", syncing.save_marks, name="marks"),
    path("<slug:side_id>/ready/", syncing.ready, name="ready"),
    path("<slug:side_id>/accept/", syncing.accept, name="accept"),
]
