from campaigns.models.battles import Battle, LedgerLine, Outcome, Side, TableRoll
from campaigns.models.campaign import Campaign, Event, FormerRoster, Seat, new_secret
from campaigns.models.games import CampaignGame
from campaigns.models.league import Announcement, Pairing, Round
from campaigns.models.submissions import Comment, Submission, Waiver

__all__ = [
    "Announcement", "Battle", "Campaign", "CampaignGame", "Comment", "Event", "FormerRoster", "LedgerLine", "Outcome",
    "Pairing", "Round", "Seat", "Side", "Submission", "TableRoll", "Waiver", "new_secret",
]  # fmt: skip
