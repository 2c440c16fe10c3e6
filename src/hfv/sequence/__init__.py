"""The sequence of play, written once. It knows no positions, and asks a `Surface` for them."""
