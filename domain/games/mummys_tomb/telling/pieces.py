"""The names of the board's pieces, and their motions."""

from domain.kernel.telling.beats import Motion

MUMMY = "mummy"


def pawn(seat: int) -> str:
    return f"pawn-{seat}"


def stride(piece: str, start: str | None, end: str) -> Motion:
    return Motion("walk", piece, path=(f"space:{start}", f"space:{end}")) if start else Motion("appear", piece)


def dice(faces: tuple[str, ...]) -> Motion:
    return Motion("dice", faces=faces)
