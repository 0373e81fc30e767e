"""What these rules tell the figure designer and the editor."""
