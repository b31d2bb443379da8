"""Telling what people say round a list from the list itself."""

import re

TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"

_FOOTER = re.compile(
    r"(?:https?://|www\.)\S+$|(?:created|exported|generated|made|built|sent) (?:with|by|using|from) ", re.IGNORECASE
)
_CHATTER = re.compile(
    r"(?:hi|hiya|hey|heya|hello|hullo|howdy|yo|gday|sup|alright|ok|okay|so|right|greetings|dear"
    r"|good (?:morning|afternoon|evening|day|luck)|morning|afternoon|evening|happy new year|merry christmas"
    r"|here|heres|this is|these are|below|attached|i|im|ive|ill|my|what|any|please|let me"
    r"|see you|thanks|thank you|cheers"
    r"|thoughts|feedback|regards)\b|.*\?$",
    re.IGNORECASE,
)
_ABOUT_THE_POST = re.compile(
    rf"@\w|(?:subject|re|fwd?|from|to|sent|edit) ?:|posted\b|c&c\b|.*\b{TIME}|.*\b(?:wrote|said)$", re.IGNORECASE
)
# In lower case, as a sentence has them and a title does not.
_SPOKEN = re.compile(
    r"\b(?:you|your|me|my|we|this|it|is|are|was|be|got|have|please|help|advice|welcome|everyone|everybody|anyone"
    r"|guys|folks|mate|post|poster|list|lists|draft|attempt|tonight|tomorrow|today|week|weekend|thanks|sorry)\b"
)


def is_footer(text: str) -> bool:
    """Tell whether the words are an address, or say which program made the list."""
    return bool(_FOOTER.match(text))


def is_chatter(text: str) -> bool:
    """Tell whether the words are a greeting, a question or a farewell."""
    return bool(_CHATTER.match(re.sub("['’]", "", text)))


def is_no_title(text: str) -> bool:
    """Tell whether words above a list are spoken to its readers, or are about the post, and so do not name it."""
    words = text.split()
    is_sentence = len(words) > 2 and text.endswith((".", "!")) and words[-1].islower()
    is_spoken = len(words) > 1 and bool(_SPOKEN.search(text))
    return is_sentence or is_spoken or is_chatter(text) or bool(_ABOUT_THE_POST.match(text))
