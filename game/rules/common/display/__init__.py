"""What the display parts of all rulesets share: panels, threatened squares, forecasts and measuring."""
