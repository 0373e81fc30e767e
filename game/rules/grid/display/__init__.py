"""The rules put into words, panels and odds. Nothing here changes the state."""
