"""Mail that waits in the database, so that no page waits for a mail server."""
