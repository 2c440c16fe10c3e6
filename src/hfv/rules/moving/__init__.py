"""Moving: speed, hazards, control, falls, and what lies underfoot."""
