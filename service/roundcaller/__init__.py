"""Roundcaller. Only `roundcaller.client` is public; every other module is internal."""
