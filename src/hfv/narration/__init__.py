"""Words: events as sentences, a unit's troubles as a list, and the rules as a manual."""
