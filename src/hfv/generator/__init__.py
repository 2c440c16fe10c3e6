"""Making scenarios from a seed: maps, goals and enemies, sized by trial battles."""
