"""Record sheets, counters and the quick reference, as PDF."""
