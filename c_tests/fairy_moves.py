"""Compares lg_grid_moves with outside move generators, on random positions of three games.

A player's own pieces are blocked squares, and the opponent's are end-only. Check is no part of
the comparison, so the positions have no royal pieces. Takes the path of the shared library.
"""

import ctypes
import random
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import chess
import pyffish

Square = tuple[int, int]
Position = dict[Square, str]

BLOCKED, END_ONLY = 1, 4
POSITIONS = 300
GOLD = "wazir+only 1,1+only -1,1"

pyffish.load_variant_config("""
[kingless-shogi:shogi]
king = -
commoner = k
pieceDrops = false
capturesToHand = false
startFen = 9/9/9/9/9/9/9/9/9 w - - 0 1

[kingless-xiangqi:xiangqi]
king = -
flyingGeneral = false
chasingRule = none
startFen = 9/9/9/9/9/9/9/9/9/9 w - - 0 1
""")


class Step(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_int32),
        ("y", ctypes.c_int32),
        ("cost", ctypes.c_uint64),
        ("network", ctypes.c_uint32),
        ("flags", ctypes.c_uint32),
    )


@dataclass
class Kind:
    letter: str
    piece: str
    # The first and last square of the part of the board where it stands, or stands and stays.
    starts: tuple[Square, Square] | None = None
    stays: bool = False


@dataclass
class Game:
    width: int
    height: int
    generate: Callable[[str], Iterable[str]]
    kinds: list[Kind]


def chess_moves(board: str) -> Iterable[str]:
    return (move.uci() for move in chess.Board(f"{board} w - - 0 1").pseudo_legal_moves)


def fairy_moves(variant: str) -> Callable[[str], Iterable[str]]:
    return lambda board: pyffish.legal_moves(variant, f"{board} w - - 0 1", [])


GAMES = {
    "chess": Game(
        8,
        8,
        chess_moves,
        [
            Kind("K", "king"),
            Kind("Q", "queen"),
            Kind("R", "rook"),
            Kind("B", "bishop"),
            Kind("N", "knight"),
        ],
    ),
    "xiangqi": Game(
        9,
        10,
        fairy_moves("kingless-xiangqi"),
        [
            Kind("R", "rook"),
            Kind("N", "horse"),
            Kind("B", "elephant", ((0, 0), (8, 4)), stays=True),
            Kind("A", "ferz", ((3, 0), (5, 2)), stays=True),
            Kind("P", "only 0,1", ((0, 3), (8, 4))),
            Kind("P", "only 0,1+only 1,0+only -1,0", ((0, 5), (8, 9))),
        ],
    ),
    "shogi": Game(
        9,
        9,
        fairy_moves("kingless-shogi"),
        [
            Kind("K", "king"),
            Kind("R", "rook"),
            Kind("B", "bishop"),
            Kind("G", GOLD),
            Kind("S", "ferz+only 0,1"),
            Kind("N", "only 1,2+only -1,2"),
            Kind("L", "only ride 0,1"),
            Kind("P", "only 0,1"),
            Kind("+P", GOLD),
            Kind("+R", "rook+ferz"),
            Kind("+B", "bishop+wazir"),
        ],
    ),
}


def board_text(game: Game, position: Position) -> str:
    rows = (
        "".join(position.get((x, y), ".") for x in range(game.width))
        for y in reversed(range(game.height))
    )
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))


def their_moves(game: Game, position: Position, start: Square) -> set[Square]:
    moves = (
        [(ord(file) - ord("a"), int(rank) - 1) for file, rank in re.findall(r"([a-i])(\d+)", move)]
        for move in game.generate(board_text(game, position))
    )
    return {end for first, end in moves if first == start}


def integers(values: list[int]) -> ctypes.Array[ctypes.c_int32]:
    return (ctypes.c_int32 * len(values))(*values)


def our_moves(
    library: ctypes.CDLL, piece: str, bounds: tuple[Square, Square], position: Position, at: Square
) -> set[Square]:
    grid, search, count = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_size_t()
    steps = (Step * 64)()
    marks = [
        number
        for (x, y), letter in position.items()
        for number in (x, y, 0, BLOCKED if letter.isupper() else END_ONLY)
    ]
    statuses = [
        library.lg_grid_new(piece.encode(), integers([*bounds[0], *bounds[1]]), ctypes.byref(grid)),
        library.lg_search_new(ctypes.byref(search)),
        library.lg_search_set_marks(search, integers(marks), ctypes.c_size_t(len(position))),
        library.lg_grid_moves(
            grid, search, integers([*at]), steps, ctypes.c_size_t(len(steps)), ctypes.byref(count)
        ),
    ]
    assert not any(statuses), statuses
    library.lg_search_free(search)
    library.lg_grid_free(grid)
    return {(step.x, step.y) for step in steps[: count.value]}


def draw_square(dice: random.Random, area: tuple[Square, Square]) -> Square:
    (left, bottom), (right, top) = area
    return dice.randint(left, right), dice.randint(bottom, top)


def compare(library: ctypes.CDLL, game: Game, kind: Kind, dice: random.Random) -> int:
    """Returns how many moves the two agree on in one random position."""
    board = ((0, 0), (game.width - 1, game.height - 1))
    position = {draw_square(dice, board): dice.choice("Rr") for _ in range(dice.randint(2, 50))}
    start = draw_square(dice, kind.starts or board)
    position[start] = kind.letter
    bounds = kind.starts if kind.starts and kind.stays else board
    ours = our_moves(library, kind.piece, bounds, position, start)
    theirs = their_moves(game, position, start)
    assert ours == theirs, (
        f"{kind.piece} on {start} of {board_text(game, position)}: {ours ^ theirs}"
    )
    return len(ours)


def main() -> None:
    library, dice = ctypes.CDLL(sys.argv[1]), random.Random(1)
    for name, game in GAMES.items():
        moves = [
            sum(compare(library, game, kind, dice) for _ in range(POSITIONS)) for kind in game.kinds
        ]
        assert min(moves) > POSITIONS // 2
        print(f"{name}: {sum(moves)} moves of {len(moves)} kinds of piece agree")


if __name__ == "__main__":
    main()
