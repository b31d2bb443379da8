from django.urls import reverse

from rosters import writer
from rosters.comparing import compare
from rosters.models import SavedRoster
from rules.engine.judge import judge
from rules.engine.roster_file import read_roster, sample_roster
from tests.factories import SavedRosterFactory

CHAMPION = {"model": "Aspiring Champion"}
PACK = {"model": "Chaos Space Marine", "count": 4}
GUNNER = {"model": "Chaos Space Marine", "items": ["Lascannon"]}


def sheet(catalogue, *members):
    return judge(catalogue, read_roster(catalogue, {"list": "Iron Warriors", "members": list(members)}))


def test_the_same_members_in_another_order_are_no_difference(catalogue):
    assert compare(sheet(catalogue, CHAMPION, PACK, GUNNER), sheet(catalogue, GUNNER, CHAMPION, PACK)).count == 0


def test_like_members_are_paired_and_the_rest_stand_alone(catalogue):
    armed = CHAMPION | {"items": ["Power Fist"]}
    champion, pack, gunner = compare(sheet(catalogue, CHAMPION, PACK, GUNNER), sheet(catalogue, GUNNER, armed)).members

    assert champion.differences == ["+ Power Fist on Aspiring Champion"]
    assert pack.right is None
    assert gunner.same


def test_rosters_of_different_games_compare(catalogue):
    team = judge(catalogue, sample_roster(catalogue.army("kt.wyrmblade")))
    assert len(compare(sheet(catalogue, CHAMPION), team).members) == 1 + len(team.cards)


def test_variants_stay_listed_together_after_the_original_has_gone(signed_in, saved):
    address = reverse("rosters:variants", args=[saved.id])
    assert "Give the variant a name" in signed_in.post(address, {"name": " "}).text
    for name in ("Fists", "Guns"):
        signed_in.post(address, {"name": name})
    fists = SavedRoster.objects.get(name="Fists")
    assert fists.roster == saved.roster.but(name="Fists")
    saved.delete()

    assert "Compare with Guns" in signed_in.get(reverse("rosters:variants", args=[fists.id])).text


def test_another_players_roster_compares_only_through_a_live_link(signed_in, saved):
    theirs = SavedRosterFactory(name="The Rivals")
    writer.start_sharing(theirs.id)
    theirs.refresh_from_db()
    link = {"link": f"http://testserver{reverse('shared:sheet', args=[theirs.share])}"}

    def page(query):
        return signed_in.get(reverse("rosters:compare", args=[saved.id]), query, follow=True).text

    assert "The Rivals" not in page({"with": theirs.id})
    assert "The Rivals" in page(link)
    assert theirs.id not in page(link)
    writer.stop_sharing(theirs.id)
    assert "not a working share link" in page(link)
