"""One Wyrmblade team in each form that BattleScribe and New Recruit export, written here from their data's ids."""

import io
import json
import zipfile
from xml.etree import ElementTree


def selection(name, entry_id="", *children, **fields):
    return {"name": name, "entryId": f"link::{entry_id}", "number": 1, "selections": list(children), **fields}


TEAM = [
    selection("Game Type", "d123-e60a-6dd3-e833", selection("Matched Play")),
    selection(
        "Leader, renamed since",
        "e2e6-525d-4ef2-b5ad",
        selection(
            "Pistol and Melee Weapon",
            "5ad7-e4fa-1dd0-271b",
            selection("Web pistol", "5ce5-772c-d810-d9bf"),
            selection("Power pick", "6384-302d-06b5-48dd"),
        ),
        customName="Zoë",
    ),
    selection(
        "Neophyte Heavy Gunner",
        "2a3a-ceaa-9ed3-431b",
        selection("Mining laser", "c140-4c82-8bd1-2f82"),
        selection("Gun butt", "4eae-d550-166e-e297"),
        selection("Heavy Weapon Bipod", "0546-ca86-7d70-0a90"),
    ),
    selection(
        "Neophyte Warrior", "a-new-id", selection("Shotgun", number=2), selection("Gun butt", number=2), number=2
    ),
    selection("Equipment Reference", "e004-a0c4-8a03-0b8b", selection("Cult Knives", "a066-868c-bf23-a6a8")),
]

TEXT = """+++ Ninth Shaft (Warhammer 40,000: Kill Team (2024)) +++

++ Kill Team (Wyrmblade) ++

+ Configuration +

Game Type: Matched Play

+ Leader +

Zoë - Neophyte Leader [0pts]
. Pistol and Melee Weapon: Web pistol, Power pick

+ Operative +

Neophyte Heavy Gunner: Mining laser, Gun butt, Heavy Weapon Bipod

2x Neophyte Warrior: 2x Shotgun, 2x Gun butt

Equipment Reference: Cult Knives

++ Total: [0pts] ++

Created with BattleScribe
"""

LAYOUTS = {
    "new recruit": """Wyrmblade - Ninth Shaft - [0 pts]

# ++ Roster ++ [0 pts]
## Leader [0 pts]
**Neophyte Leader "Zoë"** [0 pts]:
• Pistol and Melee Weapon: 1x Web pistol, 1x Power pick
## Operative
Neophyte Heavy Gunner [0 pts]: Mining laser, Gun butt
2x Neophyte Warrior: Shotgun
## Reference
Equipment Reference: Cult Knives

Created with [New Recruit](https://newrecruit.eu) v30
""",
    "tournament": """+++++++++++++++++++++++++
+ LIST NAME: Ninth Shaft
+ FACTION KEYWORD: Xenos - Wyrmblade
+ DETACHMENT:
+ TOTAL ARMY POINTS: 0pts
+
+ WARLORD: Char1: Neophyte Leader
+ NUMBER OF UNITS: 3
+++++++++++++++++++++++++

Char1: 1x Zoë - Neophyte Leader (0 pts): Web pistol, Power pick, Warlord
1x Neophyte Heavy Gunner (0 pts): Mining laser
2x Neophyte Warrior (0 pts): 2 with Shotgun, Gun butt
Equipment: Cult Knives
""",
    "forum": """My list for Friday:
[size=150][b]+++ Ninth Shaft (Warhammer 40,000: Kill Team (2024)) [0pts] +++[/b][/size]
[b][u]++ Kill Team (Wyrmblade) ++[/u][/b]
[b]+ Leader +[/b]
[b]Neophyte Leader - Zoë:[/b] Web pistol, Power pick
. Categories: Leader, Wyrmblade
[b]+ Operative +[/b]
[list]
[*]Neophyte Heavy Gunner: [i]Mining laser[/i]
[*]Neophyte Warrior x2: Shotgun
[*]Cult Knives
[/list]
Created with [url=https://battlescribe.net]BattleScribe[/url]
""",
}


def tree(selections=TEAM, team="Wyrmblade", team_id="d953-a8cd-d581-475e", **fields):
    force = {"catalogueId": team_id, "catalogueName": team, "selections": selections}
    game = {"gameSystemId": "c521-ad27-44df-f959", "gameSystemName": "Warhammer 40,000: Kill Team (2024)"}
    return {"name": "Ninth Shaft", **game, "forces": [force], **fields}


def as_json(roster):
    return json.dumps({"roster": roster}).encode()


def as_xml(roster, encoding="utf-8"):
    def element(tag, data):
        made = ElementTree.Element(tag, {name: str(v) for name, v in data.items() if not isinstance(v, list)})
        for name in ("forces", "selections"):
            ElementTree.SubElement(made, name).extend(element(name[:-1], child) for child in data.get(name, []))
        return made

    root = element("roster", roster | {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"})
    return ElementTree.tostring(root, encoding, xml_declaration=True)


def zipped(*files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(files):
            archive.writestr(zipfile.ZipInfo(f"{number}.ros"), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


FORMS = {
    "ros": as_xml(tree()),
    "ros in UTF-16": as_xml(tree(), "utf-16"),
    "rosz": zipped(as_xml(tree())),
    "json": as_json(tree()),
    "text": TEXT.encode(),
}
