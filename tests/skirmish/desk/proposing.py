"""Pressing the buttons of a preview."""

from collections import defaultdict


def accept(client, preview, button="publish"):
    proposal = preview.context["proposal"]
    fields = defaultdict(list)
    for name, value in proposal.fields:
        fields[name].append(value.replace("\n", "\r\n"))  # as a browser sends it
    return client.post(
        preview.wsgi_request.get_full_path(), {**fields, "seen": proposal.mark, "do": button}, follow=True
    )
