"""Exact tables and texts, built from typed data. Premiums reach a person through here alone."""
