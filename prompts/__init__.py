"""Markdown prompts, and the loader that fills them."""

from prompts.loader import PromptError, Prompts

__all__ = ["PromptError", "Prompts"]
