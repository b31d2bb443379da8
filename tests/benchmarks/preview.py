"""Times the preview of a price that 1,000 of 10,000 saved rosters use: `python -m tests.benchmarks.preview`."""

import os
import resource
import sys
import time

import django

ROSTERS, AFFECTED, TARGET_SECONDS, TARGET_MB = 10_000, 1_000, 5, 40


def fill():
    """The worst case for finding them: every roster is in a list that the price reaches."""
    from rosters.models import SavedRoster
    from rules.engine.roster_file import read_roster
    from rules.store import current_catalogue
    from tests.pricing import gunners

    first, catalogue = gunners(), current_catalogue()
    sample = catalogue.entries.lists[first.army_list].sample
    without = [member for member in sample["members"] if "Lascannon" not in member.get("items", ())]
    other = read_roster(catalogue, {"list": "Iron Warriors", "members": without}).model_dump(mode="json")
    SavedRoster.objects.bulk_create(
        SavedRoster(
            owner=first.owner,
            name=f"Warband {number}",
            army_list=first.army_list,
            updated_at=first.updated_at,
            document=(other if number % (ROSTERS // AFFECTED) else first.document) | {"name": f"Warband {number}"},
        )
        for number in range(1, ROSTERS)
    )


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway database
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from rules.loading import load_shipped_books
    from tests.factories import UserFactory
    from tests.pricing import LASCANNON, draft

    call_command("migrate", verbosity=0)
    load_shipped_books()
    fill()
    draft({LASCANNON: 20})
    client = Client(headers={"host": "localhost"})
    client.force_login(UserFactory(is_staff=True), backend="django.contrib.auth.backends.ModelBackend")

    start, start_cpu = time.perf_counter(), time.process_time()
    page = client.get("/prices/preview/?rosters").text
    seconds, cpu = time.perf_counter() - start, time.process_time() - start_cpu
    assert f"This affects {AFFECTED} saved rosters" in page
    print(
        f"{AFFECTED:,} of {ROSTERS:,} rosters: {seconds:.2f} s ({cpu:.2f} s of CPU). The target is {TARGET_SECONDS} s."
    )
    return seconds >= TARGET_SECONDS or takes_too_much_memory(client)


def takes_too_much_memory(client):
    """Preview a price that every one of the rosters uses, and see how far the process's peak grows."""
    from tests.pricing import draft

    draft({"sb.aspiring-champion": 99})
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert f"This affects {ROSTERS} saved rosters" in client.get("/prices/preview/?rosters").text
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(f"All {ROSTERS:,} rosters: the peak of memory grows by {grown:.0f} MB. The target is {TARGET_MB} MB.")
    return grown >= TARGET_MB


if __name__ == "__main__":
    sys.exit(main())
