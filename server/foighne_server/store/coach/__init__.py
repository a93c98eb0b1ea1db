"""What is stored of the solver's work."""
