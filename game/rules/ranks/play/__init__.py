"""The procedures by which a battle is played."""
