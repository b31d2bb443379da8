"""How much room text takes on a card. Cards are set in Arial, or a font of the same widths, so this can know."""

import unicodedata

# The widths of characters in ems, rounded up. Any other is taken to be a little over one em.
_WIDTHS = {
    0.23: "'ijl",
    0.28: " !,./:;I[]\\ft|·",
    0.36: '"()-`r{}',
    0.5: "*Jcksvxyz",
    0.56: "#$0123456789?L_abdeghnopqu†‡",
    0.62: "+<=>FTZ~\u00d7",
    0.67: "&ABEKPSVXY",
    0.73: "CDHNRUw",
    0.84: "GMOQm",
}
_EMS: dict[str, float] = {}
for _width, _characters in _WIDTHS.items():
    _EMS.update(dict.fromkeys(_characters, _width))
BOLD = 1.14  # how much wider bold type runs


def _ems(text: str) -> float:
    total = 0.0
    for character in unicodedata.normalize("NFD", text):
        if not unicodedata.combining(character):
            total += _EMS.get(character, 1.05 if ord(character) < 0x2190 else 1.3)
    return total


def wrap(text: str, ems: float, lead: str = "") -> list[str]:
    """Break text into lines of that width, the first after a bold `lead`. Joined, they are the text again."""
    lines = [""]
    used = _ems(f"{lead} ") * BOLD if lead else 0.0
    while used > ems:
        lines.append("")
        used -= ems * 0.7  # a lead that wraps leaves a ragged edge
    for word in text.split():
        width = _ems(word)
        if used and used + width > ems:
            lines.append("")
            used = 0.0
        if width <= ems:
            lines[-1] += word
            used += width
        else:
            for character in word:
                if used + _ems(character) > ems:
                    lines.append("")
                    used = 0.0
                lines[-1] += character
                used += _ems(character)
        lines[-1] += " "
        used += _EMS[" "]
    return lines
