"""Scrabble's move generator, which looks words up by their letters and then places them.

It uses no GADDAG. It picks a stretch of the board and some tiles of the rack, looks up the words
that are anagrams of all those letters, and keeps the ones that agree with the board. The idea of
such an anagram table, a word map, is MAGPIE's.

Terms:
    line: A row or a column. Its `direction` is 0 for across and 1 for down, and its `number`
        says which row or column it is. A variable named `at` is a square's index along a line,
        and a set of a line's squares is a bit mask.
    run: Tiles on the board that are next to each other along a line.
    main word: The word that a play forms along its line.
    cross-word: A word that a new tile forms in the other direction. An empty square on which a
        tile would form one is called crossed.
    cross-check: The set of letters that make a valid cross-word on a square.
    anchor: An empty square next to a tile, or the home square of an empty board. Every play
        covers an anchor.
    span: A stretch of a line that a main word could fill exactly. Every play fills one span.
    subrack: Some of the rack's tiles, in no order. Its leave is the tiles that remain.
    equity: A play's points plus the value of its leave.
    key: The key of some letters is the sum of a fixed random number for each. Anagrams therefore
        have the same key, and the key of two sets together is the sum of their keys.
    word map: The hash table from a key to the words with those letters. Variables call it `index`.

For example, let the rack be ACERSTX, and let a span have four squares, with an O on the second.
The span takes three new tiles. The subrack ACT and the O have the key of ACOT, under which the
word map has COAT and TACO. Only COAT has its O in the right place.

These files prepare what every search reads:
    wordmap: Builds and checks the word map, once for each lexicon.
    affix_lengths: Says how many letters can come before and after a run in any word.
    grid: Holds the rules and the board, and updates the cross-checks after each play.

`generator` runs a search, and is the file to read first. It calls these, in this order:
    1. subracks: Lists the subracks of the rack, with their keys.
    2. rack_bounds: Works out the most that a subrack of each size could be worth.
    3. line_cache: Finds where words could start and end on each line, whatever the rack.
    4. spans: Lists the spans for this rack, each with an upper bound on its equity.
    5. subrack_filter: Drops the subracks that certainly make no word with a span's tiles.
    6. lookup: Looks the other subracks up in the word map, and tries letters for the blanks.
    7. placement: Tests each word against the span's squares, and scores and records the plays.

`forecast` is not a search. It estimates from `letter_statistics` what a board offers to a rack that
is not known, for the win model.

`plays` is the interface for Python. A .pxd file holds the data layout of its module, and the
functions that other modules inline.

The inner loops often write an item and then add 0 or 1 to a count, where an `if` would be plainer.
They do so because the processor cannot predict the test, and a mispredicted branch is slow.
"""

include "movegen/affix_lengths.pxi"
include "movegen/letter_statistics.pxi"
include "movegen/wordmap.pxi"
include "movegen/grid.pxi"
include "movegen/subracks.pxi"
include "movegen/rack_bounds.pxi"
include "movegen/line_cache.pxi"
include "movegen/spans.pxi"
include "movegen/subrack_filter.pxi"
include "movegen/lookup.pxi"
include "movegen/placement.pxi"
include "movegen/forecast.pxi"
include "movegen/generator.pxi"
include "movegen/plays.pxi"
