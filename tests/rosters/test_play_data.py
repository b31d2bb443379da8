"""What the books say of ops, reminders and summoning."""

import pytest
from django.urls import reverse

from rosters.play import team_of
from rules.engine.judge import JudgedRoster
from rules.engine.roster_file import sample_roster
from rules.models import Book, CatalogueState
from tests.factories import SavedRosterFactory


@pytest.fixture(scope="module")
def teams(shipped_catalogue):
    return [army for army in shipped_catalogue.armies if army.book.parent == "kt"]


def test_each_team_has_the_archetypes_that_its_rules_name(teams):
    for army in teams:
        text = " ".join(rule.text for rule in army.rules if rule.name == "Archetypes")
        named = {archetype.name for archetype in army.book.play.ops.archetypes if archetype.name in text}
        assert set(army.book.play.archetypes) == named, army.name


def test_the_kill_op_ignores_exactly_the_operatives_whose_rules_say_so(teams):
    for army in teams:
        for key, model in army.models.items():
            datasheet = army.datasheet(key)
            texts = [line.text for line in datasheet.kit_lines]
            texts += [rule.text for rule in army.rules if rule.name in model.keywords]
            said = any("opponent's kill or elimination op" in text for text in texts)
            assert said == bool(datasheet.labels.intersection(army.book.play.kill_exempt)), model.name


def test_a_bomb_squig_is_marked_as_exempt_on_the_table(teams, shipped_catalogue):
    army = next(army for army in teams if army.name == "Wrecka Krew")
    judged = JudgedRoster.of(shipped_catalogue, sample_roster(army))
    exempt = {piece.card.model_name for piece in team_of(judged, judged.sheet()).pieces if piece.kill_exempt}
    assert exempt == {"Wrecka Bomb Squig"}


@pytest.mark.django_db
def test_a_version_without_ops_plays_with_plain_counters(signed_in, user):
    play = Book.objects.get(key="kt").play
    Book.objects.filter(key="kt").update(play={name: play[name] for name in play if name not in ("ops", "command")})
    CatalogueState.objects.update(stamp="no ops")
    saved = SavedRosterFactory(owner=user, list="Wyrmblade", members=[{"model": "Locus"}])
    html = signed_in.get(reverse("rosters:play", args=[saved.id])).text
    assert "More victory points" in html
    assert "Crossfire" in html
    assert "Crit op" not in html
