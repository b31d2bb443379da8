"""Numbers as a spreadsheet's scientific format writes them."""

import re
from decimal import Decimal

_SCIENTIFIC = re.compile(r"[-+]?[0-9]{1,20}(?:[.,][0-9]{1,20})?e[-+]?[0-9]{1,2}", re.IGNORECASE)


def without_exponent(text: str) -> str:
    """Return a number such as 3.2E+01 in plain digits, and any other text as it is."""
    if not _SCIENTIFIC.fullmatch(text):
        return text
    whole, _, fraction = f"{Decimal(text.replace(',', '.')):f}".partition(".")
    # Four decimals at least, since three would look like thousands.
    return f"{whole}.{fraction:0<4}" if fraction.strip("0") else whole
