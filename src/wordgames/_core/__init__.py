"""The compiled core: numbers and buffers in, numbers and buffers out. Nothing is public.

    support: What every part needs. Its limits and random numbers are two small extensions.
    words: The trie and its searches.
    ghost: Ghost, on the trie.
    scrabble: The Scrabble engine. Only programs that play Scrabble load it.

Each of the last three is one extension. Its .pyx file includes the source files in the folder of
the same name, and its .pyi file gives the types of what Python can call.
"""
