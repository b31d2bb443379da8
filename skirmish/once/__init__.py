"""A form acts once: each carries a token, and a repeat gets the outcome of the first sending."""
