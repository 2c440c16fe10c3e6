"""A campaign in words: its rounds, each pilot's and machine's story, and the verdict."""
