"""What the game is played with: chassis, weapons, house numbers, designs and the rule index."""
