"""Personal auto insurance."""
