from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.games import reporting
        from rosters.games.ending import result_accepted

        result_accepted.connect(reporting.report_result)
