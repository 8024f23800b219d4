"""Facts: how each is declared, and the one validation that every answer passes through."""
