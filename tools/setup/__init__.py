"""Fetches and builds what nngauge is made from, into a cache outside the checkout."""
