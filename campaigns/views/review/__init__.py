from django.urls import path

from campaigns.views.review import board, importing, seat, submission

SEAT = "<slug:campaign_id>/seats/<int:seat_id>/"
SUBMISSION = "<slug:campaign_id>/submissions/<int:submission_id>/"

urlpatterns = [
    path(SEAT, seat.show, name="seat"),
    path(SEAT + "enter/", seat.enter, name="enter"),
    path(SEAT + "start/", seat.start, name="start-roster"),
    path(SEAT + "import/", importing.import_roster, name="import"),
    path(SEAT + "take-over/", seat.take_over, name="take-over"),
    path(SEAT + "start-again/", seat.start_again, name="start-again"),
    path(SEAT + "take-out/", seat.take_out, name="take-out"),
    path(SEAT + "submit/", seat.submit, name="submit"),
    path(SEAT + "submit-unchecked/", seat.submit_unchecked, name="submit-unchecked"),
    path(SEAT + "withdraw/", seat.withdraw, name="withdraw"),
    path(SEAT + "comment/", seat.comment, name="comment"),
    path(SUBMISSION, submission.show, name="submission"),
    path(SUBMISSION + "decide/", submission.decide, name="decide"),
    path(SUBMISSION + "waive/", submission.waive, name="waive"),
    path(SUBMISSION + "unwaive/", submission.unwaive, name="unwaive"),
    path(SUBMISSION + "comment/", submission.comment, name="review-comment"),
    path("<slug:campaign_id>/board/", board.show, name="board"),
    path("<slug:campaign_id>/board/approve/", board.approve_plain, name="approve-plain"),
    path("<slug:campaign_id>/board.csv", board.export, name="board-csv"),
    path("<slug:campaign_id>/pack/", board.pack, name="pack"),
    path("<slug:campaign_id>/log/", board.log, name="log"),
]
