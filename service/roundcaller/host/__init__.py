"""All I/O: the store, tokens, tables, the server and its page."""
