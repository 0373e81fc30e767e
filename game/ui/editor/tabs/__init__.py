"""The tabs of the editor, one to a module."""
