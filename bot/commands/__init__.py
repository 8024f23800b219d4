"""One module for each subcommand of `quotebot`."""
