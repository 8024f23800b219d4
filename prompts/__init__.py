"""Markdown prompts, and the loader that fills them."""
