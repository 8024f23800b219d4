"""The products that come with Quotebot, a folder each."""
