package liarsdice

import "slices"

// history returns every round, oldest first, the one in play too.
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

// Places returns each seat's finishing place: 0 while it plays, 1 for the winner,
// and otherwise one more than the number of seats that still had dice once it was
// out. So seats that go out together share a place, as do those in [Midgame.Out].
func (g Game) Places() []int {
	places := make([]int, len(g.names()))
	if !g.started() {
		return places
	}
	l := g.now.lineup
	if g.Over() {
		l = l.with(g.now.settle().dice, len(places))
		l.places = l.places.plus(g.Winner(), 1)
	}
	for seat := range places {
		places[seat] = l.places.of(Seat(seat))
	}
	return places
}

// At returns the game as it was after its first step moves, from which
// Moves()[step:] leads to g again. If step is below 0 or above [Game.Step], it
// returns g and false.
//
// At is for review and analysis. To take back a call in a live game replays dice
// that everyone has seen. It walks back from the end, so calling it for every
// step is quadratic: walk forward from At(0) with [Game.Apply] instead.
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
// Games with the same moves, from equal configs with a [Seeded], [Keyed] or
// [Scripted] RNG, are also equal for [reflect.DeepEqual], and so for testify. A
// replayed game, or one with an [RNGFunc], need not be: use Equal, or compare
// their records.
func (g Game) Equal(other Game) bool {
	return slices.Equal(g.names(), other.names()) && g.Rules() == other.Rules() &&
		slices.EqualFunc(g.history(), other.history(), func(a, b round) bool {
			return a.turn == b.turn && a.hands == b.hands && slices.Equal(a.moves(), b.moves()) &&
				a.palifico == b.palifico && a.hadPalifico == b.hadPalifico
		})
}
