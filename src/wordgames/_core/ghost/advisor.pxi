"""Rank the turns from a fragment, for players who may know only some of the words.

The advice comes from the graph of the known words, and is checked against the whole lexicon:

- Of the turns that are safe among known words, those that are also safe in the lexicon come first.
- If every known turn is certain to lose, the advice is the lexicon's wherever that gains
  something: a chance not to lose, or a turn that does not finish a word at once.
- If no known word goes on, the advice is the lexicon's.
"""


@cython.final
cdef class Advisor:
    """Ranks the options that two evaluators give. If every word is known, they are the same one."""

    cdef Evaluator known  # This evaluates the words that `words_on_the_way` gives.
    cdef Evaluator whole  # This evaluates the whole lexicon.

    def __cinit__(self, Evaluator known not None, Evaluator whole not None):
        if known.players != whole.players:
            raise ValueError
        self.known = known
        self.whole = whole

    def best(self, str fragment not None):
        """Return the best turn as a game takes it, or None if no turn leads to a word."""
        cdef OptionList options
        cdef Evaluator source
        cdef uint32_t turn
        options.items = NULL
        try:
            source = self.list_options(fragment, &options)
            if not options.count:
                return None
            turn = best_of(&options).turn
        finally:
            release_options(&options)
        if turn & (AT_FRONT | REVERSES):
            return source.graph.after_turn(fragment, turn)
        return source.graph.letter_of(turn)

    def options(self, str fragment not None):
        """Return the figures of every option, best first."""
        return self.ranked(fragment, as_ranked_turn)

    def ranked_fragments(self, str fragment not None):
        """Return the fragment that each option makes, best first. It is quicker than `options`."""
        return self.ranked(fragment, as_ranked_fragment)

    def uses_known_words(self, str fragment not None):
        """Return whether the options are those of the known words, and not of the lexicon."""
        cdef OptionList options
        if self.known is self.whole:
            return True
        options.items = NULL
        try:
            return self.list_options(fragment, &options) is self.known
        finally:
            release_options(&options)

    cdef list ranked(self, str fragment, object (*as_record)(Evaluator, str, const TurnOption*)):
        """Return a record for each option, best first."""
        cdef OptionList options
        cdef const TurnOption** order = NULL
        cdef Evaluator source
        cdef int i
        options.items = NULL
        try:
            source = self.list_options(fragment, &options)
            order = <const TurnOption**>allocate_zeroed(options.count, sizeof(TurnOption*))
            sort_options(&options, order)
            return [as_record(source, fragment, order[i]) for i in range(options.count)]
        finally:
            free(<void*>order)
            release_options(&options)

    cdef Evaluator list_options(self, str fragment, OptionList* options):
        """Fill in the options, and return the evaluator that they come from."""
        cdef OptionList in_lexicon
        self.known.list_options(fragment, options)
        if self.known is self.whole:
            return self.known
        in_lexicon.items = NULL
        try:
            self.whole.list_options(fragment, &in_lexicon)
            if not all_certain_losses(options):
                self.prefer_safe_in_both(options, &in_lexicon)
                return self.known
            if options.count and not (
                in_lexicon.count and improves_on(best_of(&in_lexicon), best_of(options))
            ):
                return self.known
        finally:
            release_options(&in_lexicon)
        release_options(options)
        options.items = NULL
        self.whole.list_options(fragment, options)
        return self.whole

    cdef void prefer_safe_in_both(self, OptionList* known, const OptionList* in_lexicon) noexcept:
        """Mark the known options that are safe in both lists. Each is in the order of its turns."""
        cdef int i, j = 0
        cdef uint32_t turn
        for i in range(known.count):
            if not is_safe(&known.items[i].seats[0]):
                continue
            # The two graphs may number their letters differently.
            turn = known.items[i].turn & ~LETTER_BITS
            turn |= self.whole.graph.trie.code(self.known.graph.letter_of(known.items[i].turn))
            while j < in_lexicon.count and in_lexicon.items[j].turn < turn:
                j += 1
            if j < in_lexicon.count and in_lexicon.items[j].turn == turn:
                known.items[i].is_preferred = is_safe(&in_lexicon.items[j].seats[0])


cdef object as_ranked_turn(Evaluator source, str fragment, const TurnOption* option):
    cdef const SeatValue* own = &option.seats[0]
    return RankedTurn(
        source.graph.letter_of(option.turn),
        option.completes_word,
        source.losses_by_seat(option),
        is_safe(own),
        own.expert,
        own.casual,
        source.graph.after_turn(fragment, option.turn),
        own.outcome if is_safe(own) else LOSS - own.outcome,
    )


cdef object as_ranked_fragment(Evaluator source, str fragment, const TurnOption* option):
    cdef int seat
    return RankedFragment(
        source.graph.after_turn(fragment, option.turn),
        option.completes_word,
        tuple([is_safe(&option.seats[seat]) for seat in range(source.players)]),
    )


cdef inline bint is_better(const TurnOption* option, const TurnOption* rival) noexcept nogil:
    cdef const SeatValue* ours = &option.seats[0]
    cdef const SeatValue* theirs = &rival.seats[0]
    if option.is_preferred != rival.is_preferred:
        return option.is_preferred
    if fabs(ours.expert - theirs.expert) > TOLERANCE:
        return ours.expert < theirs.expert
    if fabs(ours.casual - theirs.casual) > TOLERANCE:
        return ours.casual < theirs.casual
    return ours.outcome < theirs.outcome


cdef const TurnOption* best_of(const OptionList* options) noexcept nogil:
    """Return the first of the best options. There must be at least one."""
    cdef const TurnOption* best = options.items
    cdef int i
    for i in range(1, options.count):
        if is_better(&options.items[i], best):
            best = &options.items[i]
    return best


cdef void sort_options(const OptionList* options, const TurnOption** order) noexcept nogil:
    """List the options best first, by binary insertion. Equal options keep their order.

    The tolerance makes `is_better` not quite transitive, which `qsort` does not allow. Each option
    is compared with the first before any other, so that the first is the one that `best_of` gives.
    """
    cdef int count, low, high, middle
    for count in range(options.count):
        low, high, middle = 0, count, 0
        while low < high:
            if is_better(&options.items[count], order[middle]):
                high = middle
            else:
                low = middle + 1
            middle = (low + high) // 2
        memmove(<void*>(order + low + 1), order + low, (count - low) * sizeof(TurnOption*))
        order[low] = &options.items[count]


cdef inline bint is_certain_loss(const TurnOption* option) noexcept nogil:
    """Return whether an option loses even to players who only avoid finishing words."""
    return option.seats[0].casual > 1 - TOLERANCE


cdef bint improves_on(const TurnOption* option, const TurnOption* certain_loss) noexcept nogil:
    """Return whether an option has a chance, or at least lasts longer than finishing a word."""
    if not is_certain_loss(option):
        return True
    return certain_loss.completes_word and not option.completes_word


cdef bint all_certain_losses(const OptionList* options) noexcept nogil:
    cdef int i
    for i in range(options.count):
        if not is_certain_loss(&options.items[i]):
            return False
    return True
