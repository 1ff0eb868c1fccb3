"""Counting, in integers. Never imports `montecarlo`."""
