"""What a GM may rule on the spot."""
