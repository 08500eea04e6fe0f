"""Games as they were written down, and their format, GCG."""
