# What BSData/wh40k-killteam calls things, where our books do not say. Its ids are in teams.json.
book: kt
game: "Warhammer 40,000: Kill Team (2024)"
game_id: c521-ad27-44df-f959
# Selections and labels that only hold others.
wrappers:
  - "-"
  - Boons of Tzeentch
  - Chapter Tactics
  - Equipment
  - Equipment Reference
  - Faction Equipment
  - Heavy Weapon
  - Marks of Chaos
  - Melee
  - Melee Weapon
  - Melee and pistol/shield
  - Other Set
  - Pistol
  - Pistol and Melee Weapon
  - Pistol or shield
  - Ploys
  - Primary Weapon
  - Ranged
  - Ranged Weapon
  - Secondary Weapon
  - Selections
  - Shield
  - Universal Equipment
  - Wargear
  - Weapon
  - Weapons
# Selections that steer the other builder. Here, the operatives show which group was requisitioned.
settings: [Ancillary Support, Game Type, Warlord]
# Selections that only print a team's rules.
references:
  - Accursed Gifts Reference
  - Aspect Techniques Reference
  - Benedictions Reference
  - Boons of Tzeentch Reference
  - Guardsman Orders Reference
  - Privateer Support Assets
  - Reference - Doctrina Imperatives
  - Reference - Markerlights
  - Sanguavitae Reference
  - Warrant of Trade
spellings:
  Auto-flaggelator: Auto-Flagellator
  Inquistorial Rosette: Inquisitorial Rosette
  Ky-ceramide undersuit: KV-Ceramide Undersuit
