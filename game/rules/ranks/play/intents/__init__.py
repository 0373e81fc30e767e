"""What a figure may declare, and when it would happen."""
