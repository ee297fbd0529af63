/** The text that says how a piece moves. */
import { type Frame, withFrame } from "./frame.js";

/** Which part of a piece's text is wrong, or null if none is. */
export function pieceProblem(piece: string): string | null {
  return withFrame((frame) => {
    const reason = frame.result((text) => frame.attempt("lg_piece_check", frame.text(piece, "the piece"), text));
    return frame.readText(reason) || null;
  });
}

/** @internal Writes the piece, and has the frame say which part of it is wrong. */
export function pieceText(frame: Frame, piece: string): number {
  const problem = pieceProblem(piece);
  const cause = problem && `${JSON.stringify(piece)} is not a piece: ${problem}`;
  frame.causes = {
    BAD_PIECE: "the piece does not suit this grid's squares or hexagons",
    NEEDS_BOUNDS: "this piece needs a grid with a width and a height",
    ...frame.causes,
    ...(cause && { BAD_PIECE: cause, TOO_LARGE: cause }),
  };
  return frame.text(piece, "the piece");
}
