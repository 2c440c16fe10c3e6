"""The campaign on the server: its routes, its battles, and what its pages are sent."""
