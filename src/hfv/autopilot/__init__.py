"""Following a player's plan with ordinary orders, and knowing when to stop and ask."""
