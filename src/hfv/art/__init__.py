"""How units and sides look, on the screen and on paper alike."""
