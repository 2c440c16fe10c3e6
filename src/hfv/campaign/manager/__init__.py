"""A bot that runs a trials team. It takes a player's steps, and knows only what a player can."""
