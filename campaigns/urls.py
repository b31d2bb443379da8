from django.urls import path

from campaigns.views.battles import aftermath, games, league, reports
from campaigns.views.league import public_switch, results, rounds, season
from campaigns.views.pool import ledger, warband
from campaigns.views.review import board, importing, seat, submission
from campaigns.views.setup import ending, house, joining, overview, players, settings

CAMPAIGN = "<slug:campaign_id>/"
SEAT = CAMPAIGN + "seats/<int:seat_id>/"
SUBMISSION = CAMPAIGN + "submissions/<int:submission_id>/"
BATTLE = CAMPAIGN + "battles/<int:battle_id>/"
ROUND = CAMPAIGN + "rounds/<int:number>/"

app_name = "campaigns"
urlpatterns = [
    # Before anyone is a member
    path("", overview.mine, name="mine"),
    path("new/", settings.create, name="create"),
    path("join/<slug:secret>/", joining.join, name="join"),
    path("claim/<slug:secret>/", joining.claim, name="claim"),
    # Setting up
    path(CAMPAIGN, overview.overview, name="campaign"),
    path(CAMPAIGN + "play/", joining.play, name="play"),
    path(CAMPAIGN + "settings/", settings.show, name="settings"),
    path(CAMPAIGN + "reveal/", settings.reveal, name="reveal"),
    path(CAMPAIGN + "organisers/", settings.organisers, name="organisers"),
    path(CAMPAIGN + "archive/", ending.archive, name="archive"),
    path(CAMPAIGN + "delete/", ending.delete, name="delete"),
    path(CAMPAIGN + "house-rules/", house.show, name="house_rules"),
    path(CAMPAIGN + "house-rules/lift/", house.lift, name="lift"),
    path(CAMPAIGN + "house-rules/new-cap/", house.add_cap, name="add_cap"),
    path(CAMPAIGN + "house-rules/prices/", house.price_version, name="price_version"),
    path(CAMPAIGN + "players/", players.show, name="players"),
    path(CAMPAIGN + "invitation/", players.invitation, name="invitation"),
    path(SEAT + "manage/", players.manage, name="player"),
    path(SEAT + "merge/", players.merge, name="merge"),
    path(SEAT + "reopen/", players.reopen, name="reopen"),
    # The season
    path(CAMPAIGN + "announcements/", season.announce, name="announce"),
    path(CAMPAIGN + "announcements/remove/", season.remove_announcement, name="remove-announcement"),
    path(CAMPAIGN + "finish/", season.finish, name="finish"),
    path(CAMPAIGN + "copy/", season.copy, name="copy"),
    # The public page, whose own routes are in public_urls.py
    path(CAMPAIGN + "public/", public_switch.show, name="public"),
    # Submitting
    path(SEAT, seat.show, name="seat"),
    path(SEAT + "enter/", seat.enter, name="enter"),
    path(SEAT + "start/", seat.start, name="start-roster"),
    path(SEAT + "import/", importing.import_roster, name="import"),
    path(SEAT + "take-over/", seat.take_over, name="take-over"),
    path(SEAT + "start-again/", seat.start_again, name="start-again"),
    path(SEAT + "take-out/", seat.take_out, name="take-out"),
    path(SEAT + "submit/", seat.submit, name="submit"),
    path(SEAT + "submit-team/", seat.submit_team, name="submit-team"),
    path(SEAT + "submit-unchecked/", seat.submit_unchecked, name="submit-unchecked"),
    path(SEAT + "withdraw/", seat.withdraw, name="withdraw"),
    path(SEAT + "comment/", seat.comment, name="comment"),
    # Reviewing
    path(SUBMISSION, submission.show, name="submission"),
    path(SUBMISSION + "decide/", submission.decide, name="decide"),
    path(SUBMISSION + "waive/", submission.waive, name="waive"),
    path(SUBMISSION + "unwaive/", submission.unwaive, name="unwaive"),
    path(SUBMISSION + "comment/", submission.comment, name="review-comment"),
    path(CAMPAIGN + "board/", board.show, name="board"),
    path(CAMPAIGN + "board/approve/", board.approve_plain, name="approve-plain"),
    path(CAMPAIGN + "board.csv", board.export, name="board-csv"),
    path(CAMPAIGN + "pack/", board.pack, name="pack"),
    path(CAMPAIGN + "log/", board.log, name="log"),
    # Rounds
    path(CAMPAIGN + "rounds/", rounds.latest, name="rounds"),
    path(CAMPAIGN + "rounds/pair/", rounds.pair, name="pair"),
    path(ROUND, rounds.show, name="round"),
    path(ROUND + "change/", rounds.change, name="change-round"),
    path(ROUND + "results/", results.grid, name="results"),
    path(ROUND + "tables/<int:table>/", results.game, name="game"),
    # Battles
    path(CAMPAIGN + "battles/", league.log, name="battles"),
    path(CAMPAIGN + "battles/new/", reports.report, name="report"),
    path(CAMPAIGN + "battles/play/", games.play, name="play-game"),
    path(BATTLE, reports.show, name="battle"),
    path(BATTLE + "amend/", reports.amend, name="amend"),
    path(BATTLE + "advances/<int:seat_id>/", aftermath.aftermath, name="aftermath"),
    path(SEAT + "story/", league.story, name="story"),
    # The points pool
    path(SEAT + "pool/", ledger.show, name="pool"),
    path(SEAT + "pool/adjust/", ledger.adjust, name="adjust-pool"),
    path(SEAT + "warband/", warband.show, name="warband"),
]
