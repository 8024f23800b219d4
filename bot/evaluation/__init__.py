"""Scores labelled conversations by what was saved, not by wording."""
