"""The SQLite database in the user's data folder."""
