"""What the players see: wording, forecasts, the log and the panels."""
