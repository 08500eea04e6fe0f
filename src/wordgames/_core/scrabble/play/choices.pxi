"""Rank turns by static equity: a turn's points plus the value of the tiles that it keeps.

With no table of leave values, every leave is worth 0, and so the player is greedy for points.

In each function, `leaves` may be NULL.
"""


cdef enum:
    ANY_MARGIN = 1_000_000_000  # With this margin, `top_choices` leaves no turn out for its equity.


cdef enum:
    # Once the bag is empty, a turn that does not go out loses this many points. It is a guess.
    NOT_OUT_PENALTY = 10
    # The bonus for going out is capped at this many points, so that its equity fits in 32 bits.
    MAX_OUT_BONUS = 1_000_000


cdef void set_rack_and_leaves(
    Generator generator, const CorePosition* position, const LeaveTableData* leaves
) noexcept nogil:
    """Give the generator the mover's rack, and the value of each of its leaves.

    Once the bag is empty, the table does not apply. Keeping nothing then earns the opponent's rack,
    and any other leave is valued as if the opponent went out next.
    """
    cdef Subracks* subracks = generator.subracks
    cdef int32_t bonus, cost
    cdef int size, index
    generator.set_rack(position.rules, &position.rack)
    if leaves == NULL:
        return
    if position.bag_size:
        set_leave_values(leaves, subracks)
    elif position.rules.rack_scoring != NO_SCORING:
        bonus = min(out_spread(position.rules, position.unseen_points), <int32_t>MAX_OUT_BONUS)
        subracks.leaves[0] = EQUITY_PER_POINT * bonus
        for size in range(1, subracks.rack.size + 1):
            for index in range(first_index(subracks, size), end_index(subracks, size)):
                cost = out_spread(position.rules, subracks.fields.points[index]) + NOT_OUT_PENALTY
                subracks.leaves[subracks.numbers[index]] = -EQUITY_PER_POINT * cost


cdef void best_non_play(
    Choice* choice, const Subracks* subracks, const CorePosition* position
) noexcept nogil:
    """Set `choice` to the exchange of most equity, or to a pass if no exchange is legal.

    Among exchanges of equal equity, the one with the most tiles is chosen.
    """
    cdef int size, number
    choice.kind = PASS
    choice.play.subrack = choice.play.points = 0
    choice.equity = leave_after(subracks, 0)
    for size in range(1, subracks.rack.size + 1):
        if can_exchange(position, size):
            number = best_to_give_up(subracks, size)
            if choice.kind == PASS or leave_after(subracks, number) >= choice.equity:
                choice.kind, choice.play.subrack = EXCHANGE, number
                choice.equity = leave_after(subracks, number)


cdef inline int best_to_give_up(const Subracks* subracks, int size) noexcept nogil:
    """Return the lowest number of the subracks of one size that keep the best leave."""
    # A leave's value and the complement of its number are packed, so that one maximum finds both.
    cdef int64_t best = INT64_MIN, packed
    cdef int index
    for index in range(first_index(subracks, size), end_index(subracks, size)):
        packed = <int64_t>leave_after(subracks, subracks.numbers[index]) * MAX_SUBRACKS
        best = max(best, packed + (MAX_SUBRACKS - 1 - subracks.numbers[index]))
    return MAX_SUBRACKS - 1 - (best & (MAX_SUBRACKS - 1))


cdef inline bint competes_with_plays(
    const Choice* choice, const CorePosition* position
) noexcept nogil:
    """Return whether a turn that is not a play may be chosen even though there is a play.

    A pass is a last resort, and so is an exchange that would end the game.
    """
    return choice.kind == EXCHANGE and position.countdown.turns > 1


cdef inline Choice play_choice(const Play* play, const Subracks* subracks) noexcept nogil:
    """Return a play together with its equity."""
    return Choice(PLAY, play[0], equity(play.points, leave_after(subracks, play.subrack)))


cdef int best_choice(
    Choice* choice, Generator generator, const CorePosition* position, const LeaveTableData* leaves
) except -1 nogil:
    """Set `choice` to the turn of most equity."""
    set_rack_and_leaves(generator, position, leaves)
    best_non_play(choice, generator.subracks, position)
    cdef int64_t floor = choice.equity if competes_with_plays(choice, position) else INT64_MIN
    if generator.best_play(position.board, floor):
        choice[0] = Choice(PLAY, generator.recorder.best, generator.recorder.best_equity)
    return 0


cdef int top_choices(
    Choice* choices, int most, int margin, Generator generator, const CorePosition* position,
    const LeaveTableData* leaves
) except -1 nogil:
    """Write up to `most` turns in order of equity, and return how many, which is at least 1.

    Turns that are more than `margin` points below the best are left out. Only the best exchange is
    considered, and the pass only if there is no other turn.
    """
    cdef Leaders leaders = Leaders(NULL, 0, most, equity(margin, 0))
    cdef Choice non_play
    cdef int count, i
    set_rack_and_leaves(generator, position, leaves)
    best_non_play(&non_play, generator.subracks, position)
    cdef bint competes = competes_with_plays(&non_play, position)
    cdef int64_t floor = non_play.equity - leaders.margin if competes else INT64_MIN
    leaders.items = <Play*>allocate_zeroed(most, sizeof(Play))
    try:
        generator.top_plays(position.board, floor, &leaders)
        for i in range(leaders.count):
            choices[i] = play_choice(&leaders.items[i], generator.subracks)
    finally:
        free(leaders.items)
    count = leaders.count
    if competes or not count:
        count = insert(choices, count, most, &non_play)
    while choices[count - 1].equity < choices[0].equity - leaders.margin:
        count -= 1
    return count


cdef int every_choice(
    Choice** choices, Generator generator, const CorePosition* position,
    const LeaveTableData* leaves, bint with_plays
) except -1 nogil:
    """List the pass, every exchange and, if `with_plays`, every play. Return how many there are.

    They are in order of equity, in a new array at `choices[0]`, which the caller frees.
    """
    cdef Plays plays = Plays(NULL, 0, 0)
    cdef const Subracks* subracks = generator.subracks
    cdef Choice* listed
    cdef size_t count, i
    cdef int size, index
    set_rack_and_leaves(generator, position, leaves)
    try:
        if with_plays:
            generator.all_plays(position.board, &plays)
        listed = choices[0] = <Choice*>allocate_zeroed(plays.count + subracks.count, sizeof(Choice))
        for i in range(plays.count):
            listed[i] = play_choice(&plays.items[i], subracks)
    finally:
        free(plays.items)
    count = plays.count
    for size in range(subracks.rack.size + 1):
        if size and not can_exchange(position, size):
            continue
        for index in range(first_index(subracks, size), end_index(subracks, size)):
            listed[count].kind = EXCHANGE if size else PASS
            listed[count].play.subrack = subracks.numbers[index]
            listed[count].equity = leave_after(subracks, subracks.numbers[index])
            count += 1
    qsort(listed, count, sizeof(Choice), compare_by_equity)
    return count


cdef Choice choice_keeping(
    const CorePosition* position, const LeaveTableData* leaves, bytes kept, bint is_play, int points
) except *:
    """Return a turn that scores `points` and keeps these of the rack's tiles.

    The turn has no squares and need not be legal, so it serves only for evaluation.
    """
    cdef Choice choice
    cdef Rack leave
    read_rack(&leave, position.rules, kept)
    cdef int leave_number = subrack_number(&position.rack, &leave)
    if leave_number < 0:
        raise ValueError
    cdef Generator generator = borrow_generator()
    set_rack_and_leaves(generator, position, leaves)
    choice.play.subrack = generator.subracks.count - 1 - leave_number
    choice.play.count, choice.play.points = position.rack.size - leave.size, points
    choice = play_choice(&choice.play, generator.subracks)
    return_generator(generator)
    if not is_play:
        choice.kind = EXCHANGE if choice.play.count else PASS
    return choice


cdef inline int compare_by_equity(const void* one, const void* other) noexcept nogil:
    """Compare two `Choice`s as `qsort` does, so that the one of most equity comes first.

    Among equals, plays come before exchanges, and exchanges before the pass.
    """
    cdef const Choice* first = <const Choice*>one
    cdef const Choice* second = <const Choice*>other
    if first.equity != second.equity:
        return -1 if first.equity > second.equity else 1
    if first.kind != second.kind:
        return <int>second.kind - <int>first.kind
    if first.kind == PLAY:
        return compare_for_tie_break(&first.play, &second.play)
    return <int>first.play.subrack - <int>second.play.subrack


cdef inline int insert(Choice* choices, int count, int most, const Choice* choice) noexcept nogil:
    """Insert a turn into a sorted array that keeps the best `most`, and return the new count."""
    cdef int at = count
    while at and compare_by_equity(choice, &choices[at - 1]) < 0:
        if at < most:
            choices[at] = choices[at - 1]
        at -= 1
    if at < most:
        choices[at] = choice[0]
    return min(count + 1, most)
