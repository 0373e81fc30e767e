"""The window: screens and input."""
