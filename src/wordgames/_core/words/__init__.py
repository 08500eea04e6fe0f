"""The trie that holds a lexicon's words. Equal subtrees are shared, so it is really a DAWG.

    trie: Gives the layout, and checks, looks up and lists words. Read trie.pxd first.
    builder: Makes a trie's cells from words in any order.
    cursor: Has the public `Cursor`, which steps through the trie a letter at a time.
    order: Finds the word at an index in sorted order, and the index of a word.
    search: Finds anagrams, and words that match a pattern.
    near: Finds the words within an edit distance.
    found: Collects the words that a search finds without the GIL.
    kwg: Reads the word graphs of other programs.

A letter's code is its index in the trie's alphabet. A fragment is the beginning of some word.
"""
