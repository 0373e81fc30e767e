"""What a player keeps: saves, settings, reports, survivors, and the library of their own figures."""
