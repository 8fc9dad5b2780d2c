"""The messages of the protocol, each described once. `scripts/generate` writes the schemas and types from them."""
