"""The web server: tables, their store, the JSON interface, the live socket and the pages."""
