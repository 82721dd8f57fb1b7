/** Red moves first. */
export type Colour = 'red' | 'black';

export function opposite(colour: Colour): Colour {
  return colour === 'red' ? 'black' : 'red';
}

export function colourToMove(moves: string): Colour {
  return moves.length % 2 === 0 ? 'red' : 'black';
}
