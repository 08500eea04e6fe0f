"""Choose a turn by static equity."""

from libc.stdint cimport INT64_MIN, int32_t
from libc.stdlib cimport free, qsort

from wordgames._core.movegen.placement cimport Plays
from wordgames._core.movegen.generator cimport borrow_generator, return_generator
from wordgames._core.movegen.grid cimport NO_SCORING, compare_for_tie_break
from wordgames._core.movegen.subracks cimport EQUITY_PER_POINT, Rack, Subracks, equity, leave_after
from wordgames._core.movegen.subracks cimport subrack_tiles
from wordgames._core.play.ending cimport EXCHANGE, PASS, PLAY, out_spread
from wordgames._core.play.leaves cimport set_leave_values
from wordgames._core.play.match cimport Viewpoint, can_exchange
from wordgames._core.support.runtime cimport allocate_zeroed


cdef enum:
    NOT_OUT_PENALTY = 10  # the points that it is taken to cost not to go out, once the bag is empty
    MAX_OUT_BONUS = 1_000_000  # points; keeps a leave within 32 bits


cdef void set_rack_and_leaves(
    Generator generator, const CorePosition* position, const LeaveTableData* values
) noexcept nogil:
    """Give the generator the rack, and what each of its leaves is worth just now."""
    cdef Subracks* subracks = generator.subracks
    cdef int i
    generator.set_rack(position.rules, &position.rack)
    if values == NULL:
        return
    if position.bag_size:
        set_leave_values(values, subracks)
    elif position.rules.rack_scoring != NO_SCORING:
        subracks.leaves[0] = EQUITY_PER_POINT * min(out_spread(position.rules, position.unseen_points), <int32_t>MAX_OUT_BONUS)
        for i in range(1, subracks.count):
            subracks.leaves[i] = -EQUITY_PER_POINT * (out_spread(position.rules, subracks.by_number[i].points) + NOT_OUT_PENALTY)


cdef void best_non_play(
    Choice* choice, const Subracks* subracks, const CorePosition* position
) noexcept nogil:
    """Find the exchange that keeps most equity, and of those the largest; or else pass."""
    cdef int size = 0, i
    cdef int32_t kept
    choice.kind = PASS
    choice.play.subrack = choice.play.points = 0
    choice.equity = subracks.leaves[subracks.count - 1]
    for i in range(1, subracks.count):
        kept = leave_after(subracks, i)
        if (size and kept < choice.equity) or not can_exchange(position, subracks.by_number[i].size):
            continue
        if not size or kept > choice.equity or subracks.by_number[i].size > size:
            choice.kind = EXCHANGE
            choice.play.subrack = i
            choice.equity = kept
            size = subracks.by_number[i].size


cdef inline bint competes_with_plays(const Choice* choice, const CorePosition* position) noexcept nogil:
    """A pass is a last resort, and so is an exchange that would end the game."""
    return choice.kind == EXCHANGE and position.countdown.turns > 1


cdef int best_choice(
    Choice* choice, Generator generator, const CorePosition* position, const LeaveTableData* values
) except -1 nogil:
    set_rack_and_leaves(generator, position, values)
    best_non_play(choice, generator.subracks, position)
    if generator.best_play(position.squares, choice.equity if competes_with_plays(choice, position) else INT64_MIN):
        choice[0] = Choice(PLAY, generator.recorder.best, generator.recorder.best_equity)
    return 0


cdef int top_choices(
    Choice* choices, int most, Generator generator, const CorePosition* position, const LeaveTableData* values
) except -1 nogil:
    cdef Plays plays = Plays(NULL, 0, 0)
    cdef Choice choice
    cdef int count = 0
    cdef size_t i
    set_rack_and_leaves(generator, position, values)
    try:
        generator.all_plays(position.squares, &plays)
        choice.kind = PLAY
        for i in range(plays.count):
            choice.play = plays.items[i]
            choice.equity = equity(
                choice.play.points, leave_after(generator.subracks, choice.play.subrack)
            )
            count = insert(choices, count, most, &choice)
    finally:
        free(plays.items)
    best_non_play(&choice, generator.subracks, position)
    if not count or competes_with_plays(&choice, position):
        count = insert(choices, count, most, &choice)
    return count


cdef int every_choice(
    Choice** choices, Generator generator, const CorePosition* position, const LeaveTableData* values,
    bint has_plays
) except -1 nogil:
    cdef Plays plays = Plays(NULL, 0, 0)
    cdef const Subracks* subracks = generator.subracks
    cdef Choice* choice
    cdef size_t i
    set_rack_and_leaves(generator, position, values)
    try:
        if has_plays:
            generator.all_plays(position.squares, &plays)
        choice = choices[0] = <Choice*>allocate_zeroed(plays.count + subracks.count, sizeof(Choice))
        for i in range(plays.count):
            choice[0] = Choice(PLAY, plays.items[i], 0)
            choice.equity = equity(choice.play.points, leave_after(subracks, choice.play.subrack))
            choice += 1
    finally:
        free(plays.items)
    for i in range(<size_t>subracks.count):
        if not i or can_exchange(position, subracks.by_number[i].size):
            choice.kind = EXCHANGE if i else PASS
            choice.play.subrack = i
            choice.equity = leave_after(subracks, i)
            choice += 1
    qsort(choices[0], choice - choices[0], sizeof(Choice), compare_by_equity)
    return choice - choices[0]


cdef int choice_keeping(
    Choice* choice, const CorePosition* position, const LeaveTableData* values, bytes kept, bint is_play, int points
) except -1:
    cdef Generator generator = borrow_generator()
    cdef Rack taken
    cdef int i
    set_rack_and_leaves(generator, position, values)
    for i in range(generator.subracks.count):
        taken = subrack_tiles(&position.rack, i)
        if taken.tiles[:taken.size] == kept:
            choice.kind = PLAY if is_play else EXCHANGE if taken.size < position.rack.size else PASS
            choice.play.subrack = generator.subracks.count - 1 - i
            choice.play.count = position.rack.size - taken.size
            choice.play.points = points
            choice.equity = equity(points, generator.subracks.leaves[i])
            return_generator(generator)
            return 0
    raise ValueError


cdef int compare_by_equity(const void* one, const void* other) noexcept nogil:
    cdef const Choice* first = <const Choice*>one
    cdef const Choice* second = <const Choice*>other
    if first.equity != second.equity:
        return -1 if first.equity > second.equity else 1
    return (
        <int>second.kind - <int>first.kind or compare_for_tie_break(&first.play, &second.play)
        or <int>first.play.subrack - <int>second.play.subrack
    )


cdef inline bint outranks(const Choice* one, const Choice* other) noexcept nogil:
    if one.equity != other.equity:
        return one.equity > other.equity
    return one.kind == PLAY and compare_for_tie_break(&one.play, &other.play) < 0


cdef inline int insert(Choice* choices, int count, int most, const Choice* choice) noexcept nogil:
    cdef int at = count
    while at and outranks(choice, &choices[at - 1]):
        if at < most:
            choices[at] = choices[at - 1]
        at -= 1
    if at < most:
        choices[at] = choice[0]
    return min(count + 1, most)


cdef class Player:
    def __cinit__(self, LeaveTable leaves):
        self.leaves = leaves
        self.values = NULL if leaves is None else &leaves.values

    cdef int choose(
        self, Choice* choice, Generator generator, const CorePosition* position
    ) except -1 nogil:
        return best_choice(choice, generator, position, self.values)

    def turn(self, Viewpoint view not None):
        cdef Choice choice
        cdef Generator generator = borrow_generator()
        with nogil:
            self.choose(&choice, generator, &view.position)
        return_generator(generator)
        return view.describe(&choice)

    def top(self, Viewpoint view not None, int most):
        cdef Generator generator = borrow_generator()
        cdef Choice* choices = <Choice*>allocate_zeroed(max(most, 1), sizeof(Choice))
        cdef int count, i
        try:
            with nogil:
                count = top_choices(choices, max(most, 1), generator, &view.position, self.values)
            return_generator(generator)
            return [view.describe(&choices[i]) for i in range(count)]
        finally:
            free(choices)

    def leave_equity(self, Viewpoint view not None, bytes kept not None):
        """Return the equity of keeping some of the rack's tiles, given in order."""
        cdef Choice choice
        choice_keeping(&choice, &view.position, self.values, kept, False, 0)
        return choice.equity / <double>EQUITY_PER_POINT
