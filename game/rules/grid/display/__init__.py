"""What players see under the grid rules: wording, the log, panels and forecasts. Nothing here changes the state."""
