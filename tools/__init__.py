"""For developers; not shipped."""
