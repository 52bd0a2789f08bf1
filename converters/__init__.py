"""Drives the makers' converters, which are Python packages. `src/convert/` starts this."""
