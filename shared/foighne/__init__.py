"""What the server and its clients share: rules, seeds, records, the wire and the solver."""
