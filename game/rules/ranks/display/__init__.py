"""What the players see: wording, forecasts, the log, the track and the panels."""
