"""Builds what each user sees. A view lists what may be seen, and never copies everything to blank out parts."""
