"""The typed records of a fight and of its rule book. Nothing here does I/O."""
