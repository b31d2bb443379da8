"""Battle reports, their aftermath, and the standings."""
