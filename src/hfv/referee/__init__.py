"""Rules with no board: single checks, and the companion for a real table."""
