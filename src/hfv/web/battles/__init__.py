"""Hosting battles. Worker processes import parts of this, so it imports nothing itself."""
