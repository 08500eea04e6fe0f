"""A referee that shares no code with ours, into which one bug at a time can be planted."""

BUGS = [
    "one column past the edge",
    "a clash",
    "an unknown tile",
    "too many blanks",
    "more tiles than a rack",
    "a gap",
    "a one-letter opening",
    "an opening off the home square",
    "a diagonal touch connects",
    "premiums used again",
    "word premiums added",
    "an old blank scores",
    "a bonus by word length",
]
MORE_BUGS = [
    "one row above the top",
    "a bent play",
    "an empty move",
    "only new blanks are counted",
    "a new blank scores",
    "no premium in a cross-word",
    "only the first cross-word",
    "a bonus of 50",
]


def run_through(grid, square, way):
    (row, column), (down, across) = square, way
    while (row - down, column - across) in grid:
        row, column = row - down, column - across
    run = []
    while (row, column) in grid:
        run.append((row, column))
        row, column = row + down, column + across
    return tuple(run)


def is_legal(bug, board, old, new, words):
    rules, grid = board.rules, old | new
    columns = range(rules.columns + (bug == "one column past the edge"))
    rows = range(-(bug == "one row above the top"), rules.rows)
    counted = new if bug == "only new blanks are counted" else grid
    is_straight = len({row for row, _ in new}) == 1 or len({column for _, column in new}) == 1
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
    if bug != "a diagonal touch connects":
        steps = [step for step in steps if not all(step)]
    touches = any((row + r, column + c) in old for row, column in new for r, c in steps)
    holds = {
        "off the board": all(row in rows and column in columns for row, column in new),
        "a clash": not new.keys() & old.keys(),
        "an unknown tile": all(letter in rules.tiles.letters for letter, _ in new.values()),
        "too many blanks": sum(blank for _, blank in counted.values()) <= rules.tiles.blanks,
        "more tiles than a rack": len(new) <= rules.rack_size,
        "a bent play": is_straight,
        "a gap": not is_straight or len(new) == 1 or any(new.keys() <= set(w) for w in words),
        "a one-letter opening": len(grid) > 1,
        "an opening off the home square": old or board.home in new,
        "not connected": not old or touches,
    }
    return all(is_met for name, is_met in holds.items() if name != bug)


def word_points(bug, board, word, old, new, is_main):
    rules, letters, factors = board.rules, 0, []
    for square in word:
        letter, blank = (old | new)[square]
        is_on_board = 0 <= square[0] < rules.rows and square[1] < rules.columns
        has_premium = is_on_board and (square in new or bug == "premiums used again")
        if bug == "no premium in a cross-word" and not is_main:
            has_premium = False
        premium = rules.premium(square) if has_premium else (1, 1)
        if bug == ("a new blank scores" if square in new else "an old blank scores"):
            blank = False
        if not blank and letter in rules.tiles.letters:
            letters += rules.tiles.points(letter) * premium[0]
        if premium[1] > 1:
            factors.append(premium[1])
    if bug == "word premiums added":
        return letters * (sum(factors) or 1)
    for factor in factors:
        letters *= factor
    return letters


def referee_with(bug, checks_words=True):
    def referee(board, move):
        old = {square: (letter, blank) for square, letter, blank in board}
        new = {square: (letter, blank) for square, letter, blank in move}
        grid, rules = old | new, board.rules
        if not new:
            return 0 if bug == "an empty move" else None
        runs = {run_through(grid, square, way) for square in new for way in [(0, 1), (1, 0)]}
        words = [run for run in sorted(runs) if len(run) > 1]
        words.sort(key=lambda word: not new.keys() <= set(word))
        if not is_legal(bug, board, old, new, words):
            return None
        if checks_words and board.lexicon is not None:
            checked = words[:1] if bug == "cross-words unchecked" else words
            if any("".join(grid[x][0] for x in word) not in board.lexicon for word in checked):
                return None
        if bug == "only the first cross-word":
            words = words[:2]
        total = sum(word_points(bug, board, w, old, new, w is words[0]) for w in words)
        size = len(words[0]) if words and bug == "a bonus by word length" else len(new)
        bonus = 50 if bug == "a bonus of 50" else rules.bonus
        return total + (bonus if size >= rules.rack_size else 0)

    return referee
