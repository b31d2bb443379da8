"""What the views of every app share: forms, refusals, and the check for a stale form."""
