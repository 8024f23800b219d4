"""Any OpenAI-compatible Chat Completions server."""
