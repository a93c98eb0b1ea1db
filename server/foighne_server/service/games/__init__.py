"""Playing games: sessions, deals, actions and offline uploads."""
