"""Monte Carlo: play each candidate out for a few turns, over many deals of the unseen tiles."""

from libc.math cimport sqrt
from libc.stdint cimport uint16_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from wordgames._core.movegen.generator cimport borrow_generator, give_back
from wordgames._core.movegen.subracks cimport POINT, read_rack
from wordgames._core.play.leaves cimport LeaveTable
from wordgames._core.play.match cimport Match, Viewpoint, list_tiles, look, refill, take_turn
from wordgames._core.play.player cimport best_choice, top_choices
from wordgames._core.support.chance cimport branch, shuffle
from wordgames._core.support.runtime cimport budget_of, spend, zeroed

from wordgames._core.support.records import SimulatedTurn


cdef enum:
    FIRST_VERDICT = 32  # rollouts of each candidate before any is dropped
    VERDICT_EVERY = 8

cdef double CLEAR = 2.5  # standard errors behind the leader


cdef void deal_unseen(Match* match, const Simulation* simulation, uint64_t seed) noexcept nogil:
    cdef const Situation* now = simulation.now
    cdef uint16_t counts[64]
    cdef int i
    memcpy(counts, now.unseen, sizeof(counts))
    for i in range(simulation.known.size):
        if counts[simulation.known.tiles[i]]:
            counts[simulation.known.tiles[i]] -= 1
    match.squares = now.squares[0]
    match.racks[0] = now.rack
    match.racks[1] = simulation.known
    match.scores[0] = match.scores[1] = match.seat = match.turns = match.is_over = 0
    match.patience = now.patience
    match.seed = seed
    match.bag_start = 0
    match.bag_end = list_tiles(match.bag, counts)
    shuffle(match.bag, match.bag_end, seed)
    refill(match, now.setup, 1)


cdef double roll_out(
    const Match* start, const Choice* first, Generator generator, const Simulation* simulation
) except? -1 nogil:
    """Return the spread after a few turns, with the value of what each player last kept."""
    cdef Match match = start[0]
    cdef Choice choice = first[0]
    cdef Situation now
    cdef int64_t kept[2]
    cdef int ply
    kept[1] = 0
    for ply in range(simulation.plies + 1):
        if ply:
            look(&now, &match, simulation.now.setup)
            best_choice(&choice, generator, &now, simulation.values)
        kept[match.seat] = choice.equity - <int64_t>POINT * choice.play.points
        take_turn(&match, simulation.now.setup, &choice)
        if match.is_over:
            return match.scores[0] - match.scores[1]
    return match.scores[0] - match.scores[1] + (kept[0] - kept[1]) / <double>POINT


cdef inline double variance_of_mean(const Trial* trial) noexcept nogil:
    return trial.squares / (trial.count - 1) / trial.count


cdef int drop_losers(Trial* trials, int count) noexcept nogil:
    """Return how many candidates are left."""
    cdef const Trial* leader = NULL
    cdef int left = 0, i
    for i in range(count):
        if not trials[i].is_dropped and (leader == NULL or trials[i].mean > leader.mean):
            leader = &trials[i]
    for i in range(count):
        trials[i].is_dropped |= leader.mean - trials[i].mean > CLEAR * sqrt(
            variance_of_mean(leader) + variance_of_mean(&trials[i])
        )
        left += not trials[i].is_dropped
    return left


cdef int simulate(
    Trial* trials, int most, Generator generator, Simulation* simulation
) except -1 nogil:
    cdef Choice* choices = <Choice*>zeroed(most, sizeof(Choice))
    cdef Trial* trial
    cdef Trial moved
    cdef Match start
    cdef double outcome, change
    cdef int64_t deals = 0
    cdef int count, i, at
    cdef bint goes_on = True
    try:
        count = top_choices(choices, most, generator, simulation.now, simulation.values)
        for i in range(count):
            trials[i] = Trial(choices[i], 0, 0, 0, False)
    finally:
        free(choices)
    # Every candidate meets the same deals, so luck cancels between them. An error takes two.
    while goes_on or deals < 2:
        deal_unseen(&start, simulation, branch(simulation.seed, deals))
        deals += 1
        for i in range(count):
            trial = &trials[i]
            if not trial.is_dropped:
                outcome = roll_out(&start, &trial.choice, generator, simulation)
                trial.count += 1
                change = outcome - trial.mean
                trial.mean += change / trial.count
                trial.squares += change * (outcome - trial.mean)
                goes_on &= spend(&simulation.budget, 1)
        if deals >= FIRST_VERDICT and deals % VERDICT_EVERY == 0:
            goes_on &= drop_losers(trials, count) > 1
    for i in range(1, count):
        moved = trials[i]
        at = i
        while at and (
            moved.is_dropped < trials[at - 1].is_dropped
            or (moved.is_dropped == trials[at - 1].is_dropped and moved.mean > trials[at - 1].mean)
        ):
            trials[at] = trials[at - 1]
            at -= 1
        trials[at] = moved
    return count


def run(
    Viewpoint view not None, *, LeaveTable leaves not None, bytes known not None, int most,
    int plies, uint64_t seed, int64_t rollouts, double seconds
):
    """Return how each candidate did, best first."""
    cdef Simulation simulation
    cdef int count, i
    if most < 1:
        raise ValueError
    simulation.now = &view.now
    simulation.values = &leaves.values
    simulation.plies = plies
    simulation.seed = seed
    simulation.budget = budget_of(rollouts, seconds)
    read_rack(&simulation.known, view.now.setup, known)
    cdef Generator generator = borrow_generator()
    cdef Trial* trials = <Trial*>zeroed(most, sizeof(Trial))
    try:
        with nogil:
            count = simulate(trials, most, generator, &simulation)
        give_back(generator)
        return [
            SimulatedTurn(
                turn=view.describe(&trials[i].choice),
                mean=trials[i].mean,
                error=sqrt(variance_of_mean(&trials[i])),
                rollouts=trials[i].count,
                is_dropped=trials[i].is_dropped,
            )
            for i in range(count)
        ]
    finally:
        free(trials)
