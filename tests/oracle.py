"""The puzzle in plain Python, sharing no code with the package. A state is a flat tuple."""

from functools import cache

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
REVERSE = dict(zip("udlr", "durl", strict=True))


def digits(text):
    return tuple(map(int, text))


BLANK_FIRST, BLANK_LAST, SNAIL = map(digits, ("012345678", "123456780", "123804765"))
# The blank in a corner, on an edge and in the centre.
GOALS = [BLANK_FIRST, digits("624178305"), SNAIL]


def grid(state, shape):
    return [state[start : start + shape[1]] for start in range(0, len(state), shape[1])]


def successors(state, shape, order="udlr"):
    """Each legal move, with the state after it and the tile that slides."""
    (rows, columns), blank = shape, state.index(0)
    for move in order:
        row, column = blank // columns + STEPS[move][0], blank % columns + STEPS[move][1]
        if 0 <= row < rows and 0 <= column < columns:
            tiles, cell = list(state), row * columns + column
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield move, tuple(tiles), tiles[blank]


@cache
def distances(goal, shape=(3, 3), max_depth=None):
    """Breadth-first search from the goal."""
    found, queue = {goal: 0}, [goal]
    for state in queue:
        if found[state] == max_depth:
            break
        for _, successor, _ in successors(state, shape):
            if successor not in found:
                found[successor] = found[state] + 1
                queue.append(successor)
    return found


def by_depth(found):
    layers = [[] for _ in range(max(found.values()) + 1)]
    for state, distance in found.items():
        layers[distance].append(state)
    return layers


def replay(state, shape, moves):
    tiles, (rows, columns) = list(state), shape
    row, column = divmod(tiles.index(0), columns)
    for move in moves:
        blank = row * columns + column
        row, column = row + STEPS[move][0], column + STEPS[move][1]
        assert 0 <= row < rows
        assert 0 <= column < columns
        tiles[blank], tiles[row * columns + column] = tiles[row * columns + column], 0
    return tuple(tiles)


def walk(goal, shape, length, random):
    """The end of a random walk that never turns straight back."""
    state, previous = goal, None
    for _ in range(length):
        onward = [after for _, after, _ in successors(state, shape) if after != previous]
        state, previous = random.choice(onward), state
    return state


def is_solvable(state, goal, shape):
    """The textbook rule: inversions, and on an even width the blank's row too."""

    def parity(tiles):
        order = [tile for tile in tiles if tile]
        inversions = sum(a > b for place, a in enumerate(order) for b in order[place + 1 :])
        return (inversions + (shape[1] + 1) * (tiles.index(0) // shape[1])) % 2

    return parity(state) == parity(goal)


def shuffled(shape, random):
    return tuple(random.sample(range(shape[0] * shape[1]), shape[0] * shape[1]))


def solvable(goal, shape, random):
    while not is_solvable(state := shuffled(shape, random), goal, shape):
        pass
    return state


def checked_length(solution):
    """The solution's length, once its moves are seen to lead from its start to its goal."""
    start = solution.start
    assert replay(start.tiles, start.shape, solution.moves) == solution.goal.tiles
    assert solution.length == len(solution.moves)
    assert solution.lower_bound <= solution.cost
    return solution.length
