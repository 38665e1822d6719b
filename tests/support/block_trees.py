from itertools import pairwise

from pageseg.geometry import Block


def random_tree(chance, box, depth):
    """Blocks that lie apart or in each other. Many share their label, their width and an edge with their parent."""
    left, top, right, bottom = box
    if depth == 0 or bottom - top < 8 or right - left < 8:
        return []
    cuts = sorted({top, bottom, *(chance.choice([chance.randint(top, bottom), top + 1]) for _ in range(3))})
    middle = chance.choice([right, (left + right) // 2])
    blocks = []
    for start, end in pairwise(cuts):
        for side in {(left, middle), (middle, right)} - {(right, right)}:
            inset = chance.choice([0, 0, 1, 2])
            inner = (side[0] + inset, start, side[1], end)
            if chance.random() < 0.7:
                blocks += [
                    Block.from_edges(*inner, chance.choice(["nav", "nav", None])),
                    *random_tree(chance, inner, depth - 1),
                ]
    return blocks
