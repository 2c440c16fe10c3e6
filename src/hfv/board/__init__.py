"""The tape measure: contact, range, arcs, line of sight and what is underfoot."""
