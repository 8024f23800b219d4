"""All input and output: channels, the model client, stores and files."""
