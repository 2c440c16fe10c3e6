"""The workshop: making rule sets, keeping them, and choosing one for any other page."""
