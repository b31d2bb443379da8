from campaigns.models.battles import Battle, LedgerLine, Outcome, Side
from campaigns.models.campaign import Campaign, Event, FormerRoster, Seat, new_secret
from campaigns.models.submissions import Comment, Submission, Waiver

__all__ = [
    "Battle", "Campaign", "Comment", "Event", "FormerRoster", "LedgerLine", "Outcome", "Seat", "Side", "Submission",
    "Waiver", "new_secret",
]  # fmt: skip
