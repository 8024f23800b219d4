"""Homeowners insurance."""
