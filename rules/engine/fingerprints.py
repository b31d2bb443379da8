"""Short digests that tell whether something has changed."""

import hashlib
import json


def fingerprint(*seen: object) -> str:
    """Return a digest of the values, which does not depend on the order of a mapping's keys."""
    return hashlib.sha256(json.dumps(seen, sort_keys=True, default=str).encode()).hexdigest()[:16]
