"""Describes the keys of the game's files, and reads them with a clear fault for each mistake."""
