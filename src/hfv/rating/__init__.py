"""What a design is worth in dollars, found by fighting it against a fixed pool of enemies."""
