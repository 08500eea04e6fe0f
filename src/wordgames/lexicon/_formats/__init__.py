"""The files that hold words: text lists, KWG and saved lexicons."""
