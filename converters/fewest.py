"""The order in which the search for a mixed port tries sets of layers."""

from collections.abc import Callable, Sequence

# After the first layers of the ranking, so many more tries go to leaving one of them out.
MAX_DROPS = 12


def find_fewest(count: int, passes: Callable[[Sequence[int]], bool]) -> None:
    """Of `count` layers, the most harmful first, tries which must be kept. Each set that passes is
    smaller than those that passed before. Keeping all is no mixed port, and is not tried.
    """
    failed, size = -1, 0
    while not passes(range(size)):
        if size >= count - 1:
            return
        failed, size = size, min(max(2 * size, 1), count - 1)
    while size - failed > 1:
        middle = (failed + size) // 2
        failed, size = (failed, middle) if passes(range(middle)) else (middle, size)
    # The last is needed, or one fewer would have passed. A runtime may not mind some of the others.
    kept = list(range(size))
    for layer in kept[-2::-1][:MAX_DROPS]:
        if passes(fewer := [other for other in kept if other != layer]):
            kept = fewer
