"""A battle with no board: the models are on a real table, and a player says what they meet."""
