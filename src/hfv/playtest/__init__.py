"""Many battles, and what they show."""
