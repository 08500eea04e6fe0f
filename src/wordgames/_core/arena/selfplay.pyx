"""Whole games between two of the core's players, for results or for learning leave values."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from wordgames._core.movegen.generator cimport Generator
from wordgames._core.movegen.grid cimport Grid, Setup, Squares, place
from wordgames._core.movegen.subracks cimport MAX_SUBRACKS, POINT, Rack, Subracks, add_tile
from wordgames._core.play.leaves cimport LeaveTable, entry_for, leave_key
from wordgames._core.play.match cimport HOME_BRANCH, PLAY, Choice, Match, Situation, deal, described
from wordgames._core.play.match cimport finish, list_tiles, look, take_turn
from wordgames._core.play.player cimport Player
from wordgames._core.support.chance cimport branch, shuffle
from wordgames._core.support.limits cimport MAX_TILES
from wordgames._core.support.runtime cimport check_signals, grown

from wordgames._core.support.records import PlayedGame


cdef enum:
    SAMPLES = 8  # racks that are tried on each board, to learn leave values


cdef struct Logged:
    Choice choice
    Rack rack


@cython.final
cdef class Arena:
    """Two players and their empty boards, for one thread. A player may know fewer words."""

    cdef Grid grid, first_grid, second_grid
    cdef Player first, second
    cdef bint draws_home
    cdef Generator generator

    cdef Match match
    cdef Setup setups[3]  # the two players', then the game's
    cdef Squares views[2]  # the board by a player's own words, if those are not the game's
    cdef Logged* log
    cdef size_t log_room

    cdef LeaveTable groups  # when learning: the groups of tiles whose worth is wanted
    cdef double[::1] sums, weights

    def __cinit__(
        self, Grid grid not None, *, bint draws_home, Player first not None,
        Grid first_grid not None, Player second not None, Grid second_grid not None
    ):
        """Each player comes with the empty board for their words."""
        self.grid = grid
        self.draws_home = draws_home
        self.first, self.first_grid = first, first_grid
        self.second, self.second_grid = second, second_grid
        self.generator = Generator()

    def __dealloc__(self):
        free(self.log)

    def play(self, numbers, *, uint64_t seed, bint wants_turns):
        """Return both players' scores, and the turns if wanted, for a range of numbered games."""
        cdef size_t number
        cdef int i
        results = []
        for number in numbers:
            with nogil:
                self.play_game(branch(seed, number), number % 2)
            check_signals()
            turns = [
                described(&self.log[i].choice, &self.log[i].rack)
                for i in range(self.match.turns if wants_turns else 0)
            ]
            first = number % 2  # the first player's seat
            scores = self.match.scores[first], self.match.scores[1 - first]
            results.append(PlayedGame(scores, turns))
        return results

    def learn(self, LeaveTable groups not None, *, double[::1] sums, double[::1] weights):
        """From now on, add up for each group how much better than usual its racks do."""
        if not len(sums) == len(weights) == <Py_ssize_t>groups.count + 1:
            raise ValueError
        self.groups, self.sums, self.weights = groups, sums, weights

    cdef int play_game(self, uint64_t seed, int starter) except -1 nogil:
        cdef Match* match = &self.match
        cdef Setup* setup = &self.setups[2]
        cdef Situation now
        cdef Choice* choice
        cdef int player, square
        self.setups[0] = self.first_grid.rulebook.setup
        self.setups[1] = self.second_grid.rulebook.setup
        self.setups[2] = self.grid.rulebook.setup
        self.views[0] = self.views[1] = self.grid.squares
        if self.draws_home:
            square = branch(seed, HOME_BRANCH) % (setup.lines[0] * setup.lines[1])
            for player in range(3):
                self.setups[player].home[0] = square // setup.lines[1]
                self.setups[player].home[1] = square % setup.lines[1]
        deal(match, setup, &self.grid.squares, seed)
        while not match.is_over:
            if setup.ends_when_blocked and not (self.can_play(0) or self.can_play(1)):
                finish(match, setup)
                break
            player = match.seat ^ starter
            look(&now, match, &self.setups[player])
            if now.setup.index != setup.index:
                now.squares = &self.views[player]
            if self.groups is not None and now.bag_size >= setup.rack_size:
                self.sample(&now, branch(~seed, match.turns))
            self.log = <Logged*>grown(self.log, &self.log_room, match.turns + 1, sizeof(Logged))
            self.log[match.turns].rack = now.rack
            choice = &self.log[match.turns].choice
            if player:
                self.second.choose(choice, self.generator, &now)
            else:
                self.first.choose(choice, self.generator, &now)
            for player in range(2):
                if choice.kind == PLAY and self.setups[player].index != setup.index:
                    place(&self.views[player], &self.setups[player], &choice.play)
            take_turn(match, setup, choice)
        return 0

    cdef bint can_play(self, int seat) except -1 nogil:
        self.generator.set_rack(&self.setups[2], &self.match.racks[seat])
        return self.generator.any_play(&self.match.squares)

    cdef int sample(self, const Situation* actual, uint64_t seed) except -1 nogil:
        """Try random racks on this board. The racks of real play would be a biased sample."""
        cdef Situation now = actual[0]
        cdef Rack racks[SAMPLES]
        cdef double equities[SAMPLES]
        cdef uint16_t counts[64]
        cdef uint8_t pool[MAX_TILES]
        cdef double total = 0
        cdef Choice choice
        cdef int i, j, size
        memcpy(counts, now.unseen, sizeof(counts))
        for i in range(now.rack.size):
            counts[now.rack.tiles[i]] += 1
        size = list_tiles(pool, counts)
        now.turns_left = now.setup.scoreless_limit
        for i in range(SAMPLES):
            shuffle(pool, size, branch(seed, i))
            now.rack.size = 0
            for j in range(now.setup.rack_size):
                add_tile(&now.rack, pool[j])
            self.first.choose(&choice, self.generator, &now)
            racks[i] = now.rack
            equities[i] = choice.equity / <double>POINT
            total += equities[i]
        for i in range(SAMPLES):  # against the other racks, so that the board's own worth cancels
            self.generator.set_rack(now.setup, &racks[i])
            self.tally(self.generator.subs, equities[i] - (total - equities[i]) / (SAMPLES - 1))
        return 0

    cdef void tally(self, const Subracks* subs, double gain) noexcept nogil:
        """Credit each group once for every way to pick it from the rack."""
        cdef const Rack* rack = &subs.rack
        cdef int32_t ways[MAX_SUBRACKS]
        cdef int stride = 1, count = 1, i, j, number
        memset(ways, 0, subs.count * sizeof(int32_t))
        ways[0] = 1
        for i in range(rack.size):
            if not i or rack.tiles[i] != rack.tiles[i - 1]:
                stride = count
            count += stride
            for j in range(count - 1, stride - 1, -1):
                ways[j] += ways[j - stride]
        for i in range(1, subs.count):
            if subs.by_number[i].size <= self.groups.values.longest:
                number = entry_for(&self.groups.values, leave_key(&subs.by_number[i])).number
                self.sums[number] += ways[i] * gain
                self.weights[number] += ways[i]
