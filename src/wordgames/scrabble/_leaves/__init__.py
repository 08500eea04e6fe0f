"""What the tiles that stay on a rack are worth, and the files that say so."""
