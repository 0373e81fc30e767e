"""What a figure may do on its turn."""
