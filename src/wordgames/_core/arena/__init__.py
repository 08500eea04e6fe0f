"""The strongest player, and whole games between players."""
