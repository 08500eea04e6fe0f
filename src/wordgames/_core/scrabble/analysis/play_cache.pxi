"""Find a rack's plays line by line, and generate only those of lines that are not in the cache.

This is the endgame search's move generation. It caches the plays of each rack along each line
(a row or a column). A play changes only a few lines, and it changes them in the same way in most
branches of a search. So at most nodes, nearly all of the lines are already in the cache.

A line's id is its direction * MAX_SIDE + its row or column number.
"""


cdef enum:
    MAX_BOARD_LINES = 2 * MAX_SIDE
    IDS_PER_LINE = 1024  # Only this many of a line's plays get a `move_id`.
    PASS_MOVE = 0xFFFE  # This is the move id of the pass.
    NO_MOVE = 0xFFFF  # This stands for no move, or for a play that has no id.


cdef struct CachedPlay:
    Play play  # This is the play as the generator gave it.
    int32_t tile_points  # This is the face value of the tiles that the play uses.
    uint64_t key  # The play adds this to the Zobrist key of the board.


# This is one slot of the cache. It locates the plays of one rack along one line.
cdef struct LinePlays:
    uint64_t key  # This is a hash of the line's id, its contents and the rack.
    uint32_t first, count  # The plays are `count` items of `PlayCache.plays`, from `first` on.
    uint32_t out_count  # This many are out plays. They come first, with the most points first.
    int32_t best_gain  # The plays that do not go out have at most this `points + tile_points`.
    uint64_t letters  # The plays use the rack's tiles of these letters.


# This locates all the plays of one rack on one board.
cdef struct RackPlays:
    LinePlays lines[MAX_BOARD_LINES]  # These are the lines that have at least one play.
    uint8_t line_ids[MAX_BOARD_LINES]  # These are the ids of those lines.
    int line_count  # This many items of both arrays are in use.
    size_t play_count  # This is the number of plays along all the lines.
    int best_out_line  # This indexes the line with the best out play, or is -1 if there is none.
    int32_t best_gain  # This is the largest `best_gain` of the lines.
    uint64_t letters  # This is the union of the lines' `letters`.


cdef inline int move_id(const RackPlays* plays, int line, size_t index) noexcept nogil:
    """Return the 16-bit id of a play of `plays.lines[line]`. It is the same on every thread."""
    return plays.line_ids[line] * IDS_PER_LINE + index if index < IDS_PER_LINE else NO_MOVE


cdef enum:
    # Both sizes are guesses. The slots take 4 MiB, and this many plays take about 22 MB.
    SLOTS = 1 << 17
    MAX_CACHED_PLAYS = 1 << 19
    # Insertion sorts a few out plays fastest. Blanks can give a line far more than this many.
    MAX_INSERTED = 256

# A line's id times this odd number is added to its key, so that equal lines in different places
# get different keys. It is 2**64 divided by the golden ratio.
cdef uint64_t LINE_SALT = 0x9E3779B97F4A7C15


cdef int compare_cached_plays(const void* one, const void* other) noexcept nogil:
    """Compare two cached plays for `qsort`, so that the most points come first."""
    cdef const Play* first = &(<const CachedPlay*>one).play
    cdef const Play* second = &(<const CachedPlay*>other).play
    return compare_by_points(&first, &second)


@cython.final
@cython.internal
cdef class PlayCache:
    """The play cache of one thread. Its owner must keep the rulebook alive."""

    cdef Generator generator
    cdef const CoreRules* rules
    cdef LinePlays* slots  # This is a direct-mapped hash table.
    cdef CachedPlay* plays  # The slots index this array, which moves when it grows.
    cdef size_t count, capacity  # These are the used and allocated lengths of `plays`.
    cdef Plays generated  # The generator writes the plays of one line here.
    cdef uint64_t rack_key  # This is the key of the rack that the generator is set up for.

    def __cinit__(self, Rulebook rulebook not None):
        self.rules = &rulebook.rules
        self.generator = Generator()
        self.slots = <LinePlays*>allocate_zeroed(SLOTS, sizeof(LinePlays))

    def __dealloc__(self):
        free(self.slots)
        free(self.plays)
        free(self.generated.items)

    cdef void clear_if_full(self) noexcept nogil:
        """Empty the cache if it is full, which invalidates every earlier `RackPlays`."""
        if self.count > MAX_CACHED_PLAYS:
            memset(self.slots, 0, SLOTS * sizeof(LinePlays))
            self.count = 0

    cdef int find_plays(
        self, RackPlays* found, const BoardState* board, const Side* side
    ) except -1 nogil:
        """Fill `found` with all the plays of one side's rack on a board."""
        cdef uint64_t keys[MAX_BOARD_LINES]
        cdef uint8_t ids[MAX_BOARD_LINES]
        cdef bint is_empty = board.tile_count == 0
        # The first play of a game follows its own rule, so an empty board has its own keys.
        cdef uint64_t salt = side.key + 1 if is_empty else side.key
        cdef LinePlays* line
        cdef int count = 0, direction, number, i
        cdef int32_t best_out_points = -1
        found.line_count = found.play_count = found.best_gain = found.letters = 0
        found.best_out_line = -1
        # A stuck tile is tested at very many nodes, and the cross-checks alone can answer for it.
        if side.rack.size == 1 and side.rack.tiles[0] != BLANK:
            if not fits_alone(board, self.rules, side.rack.tiles[0]):
                return 0

        # The first pass works out the keys and prefetches their slots. In both passes, an item is
        # always written but is kept only if the count then grows, which avoids a branch.
        for direction in range(2):
            for number in range(self.rules.lines[direction]):
                ids[count] = direction * MAX_SIDE + number
                keys[count] = board.lines[direction][number].key + salt + ids[count] * LINE_SALT
                prefetch(&self.slots[keys[count] % SLOTS])
                # A line whose key is 0 has no tile on it or beside it, and so it has no plays.
                count += 1 if board.lines[direction][number].key or is_empty else 0

        for i in range(count):
            line = &self.slots[keys[i] % SLOTS]
            if line.key != keys[i]:
                self.generate(line, board, ids[i], side)
                line.key = keys[i]
                if found.play_count + line.count > MAX_PLAYS:
                    raise Overflow("plays")
            if line.out_count and self.plays[line.first].play.points > best_out_points:
                best_out_points = self.plays[line.first].play.points
                found.best_out_line = found.line_count
            found.lines[found.line_count] = line[0]
            found.line_ids[found.line_count] = ids[i]
            found.line_count += 1 if line.count else 0
            found.play_count += line.count
            found.best_gain = max(found.best_gain, line.best_gain)
            found.letters |= line.letters
        return 0

    cdef int generate(
        self, LinePlays* line, const BoardState* board, int line_id, const Side* side
    ) except -1 nogil:
        """Generate the plays along one line, append them to the cache, and fill in its slot."""
        cdef CachedPlay new
        cdef CachedPlay* plays
        cdef size_t i, at
        cdef int tile
        if self.rack_key != side.key:
            self.generator.set_rack(self.rules, &side.rack)
            self.rack_key = side.key
        self.generated.count = 0
        self.generator.line_plays(board, line_id // MAX_SIDE, line_id % MAX_SIDE, &self.generated)
        self.plays = <CachedPlay*>with_capacity(
            self.plays, &self.capacity, self.count + self.generated.count, sizeof(CachedPlay)
        )
        plays = self.plays + self.count
        line[0] = LinePlays(
            key=0, first=self.count, count=self.generated.count, out_count=0, best_gain=0, letters=0
        )
        self.count += self.generated.count
        for i in range(self.generated.count):
            new.play = self.generated.items[i]
            new.tile_points = 0
            for at in range(new.play.count):
                tile = min(<int>new.play.tiles[at], <int>BLANK)
                new.tile_points += self.rules.points[tile]
                line.letters |= letter_bit(tile)
            new.key = zobrist_key_of_play(&new.play)
            at = i
            if new.play.count == side.rack.size:
                # Move the first of the other plays to the end, and insert this out play in order.
                at = line.out_count
                plays[i] = plays[at]
                while 0 < at < MAX_INSERTED and plays[at - 1].play.points < new.play.points:
                    plays[at] = plays[at - 1]
                    at -= 1
                line.out_count += 1
            else:
                line.best_gain = max(line.best_gain, new.play.points + new.tile_points)
            plays[at] = new
        if line.out_count > MAX_INSERTED:
            qsort(plays, line.out_count, sizeof(CachedPlay), compare_cached_plays)
        return 0
