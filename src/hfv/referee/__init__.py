"""Rules with no board: single checks, and the odds of an order."""
