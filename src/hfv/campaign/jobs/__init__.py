"""The jobs of a campaign: the offers, a force into a battle, and the result back out."""
