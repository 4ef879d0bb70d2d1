package liarsdice

import "slices"

// history returns every round, oldest first, including the one in play.
func (g Game) history() []round {
	rounds := make([]round, g.RoundNumber())
	for r := g.now; r.deal != nil; r = r.previous {
		rounds[r.number-1] = r
	}
	return rounds
}

// moves returns the round's bids, and its ending if it has one.
func (r round) moves() []Move {
	if r.finished() {
		return append(r.bidMoves(1), r.end.move())
	}
	return r.bidMoves(0)
}

// Rounds returns every finished round, oldest first.
func (g Game) Rounds() []Round {
	rounds := make([]Round, 0, g.RoundNumber())
	for _, r := range g.history() {
		if r.finished() {
			rounds = append(rounds, r.reveal())
		}
	}
	return rounds
}

// Moves returns every move so far, oldest first.
func (g Game) Moves() []Move {
	moves := make([]Move, 0, g.Step())
	for _, r := range g.history() {
		moves = append(moves, r.moves()...)
	}
	return moves
}

// Places returns each seat's finishing place, or 0 for a seat that is still playing.
// The winner's is 1. A seat that goes out is placed just behind all who still have
// dice: in a game of five, the first seat out comes fifth, and the next fourth.
// Seats that go out together share a place, as do those in [Midgame.Out].
func (g Game) Places() []int {
	places := make([]int, len(g.names()))
	if !g.started() {
		return places
	}
	l := g.now.lineup
	if g.Over() {
		l = l.lineupAfter(g.dice(), len(places))
		l.places = l.places.plus(g.Winner(), 1)
	}
	for seat := range places {
		places[seat] = l.places.of(Seat(seat))
	}
	return places
}

// At returns the game as it was after the given number of moves. If step is below
// 0 or above [Game.Step], it returns g and false.
//
// At is for review and analysis. If you use it to take back a call in a live game,
// play goes on with dice that everyone has seen.
//
// Playing on from the result asks g's RNG for the later rounds again, and an
// [RNGFunc] that draws from a stream then rolls other dice. So review the game that
// Replay(g.Record(), nil) returns, which deals the recorded hands whatever g's RNG
// is. Applying g.Moves()[step:] to that game's At(step) gives g again.
//
// At walks back from the end, so calling it for every step takes quadratic time.
// To visit every step, start from the replayed game's At(0) and use [Game.Apply].
func (g Game) At(step int) (Game, bool) {
	if step < 0 || step >= g.Step() {
		return g, step == g.Step()
	}
	r := g.now
	for r.firstStep > step {
		r = r.previous
	}
	r.end = ending{}
	for range r.steps() - step {
		r = r.withoutBid()
	}
	return Game{now: r}, true
}

// Equal reports whether two games have the same players, rules, [Midgame], dice
// and moves. It does not compare their RNGs.
//
// [reflect.DeepEqual] and testify do compare the RNGs. They agree with Equal for
// games made from equal configs with [Seeded], [Keyed] or [Scripted] dice. For a
// replayed game, or one with an [RNGFunc], use Equal or compare the records.
func (g Game) Equal(other Game) bool {
	return slices.Equal(g.names(), other.names()) && g.Rules() == other.Rules() &&
		slices.EqualFunc(g.history(), other.history(), func(a, b round) bool {
			return a.turn == b.turn && *a.hands == *b.hands && slices.Equal(a.moves(), b.moves()) &&
				a.palifico == b.palifico && a.hadPalifico == b.hadPalifico
		})
}
