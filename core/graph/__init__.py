"""A graph of conversation stages, each with its own prompt, tools and history. It knows nothing of insurance."""
