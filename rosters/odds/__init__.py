"""The odds page: who attacks, what they attack, and what comes of it. The engine does the arithmetic."""
