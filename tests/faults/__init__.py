"""The fault run: real processes and a real Redis, disturbed in every way that the promise covers."""
