"""All that uses the solver: hints, analysis and winnable deals."""
