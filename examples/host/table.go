package main

import (
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/liarsdice/liarsdice"
)

// A table keeps one Game to itself, with the deadline for its next move.
type table struct {
	tokens  []string      // by seat
	timeout time.Duration // for each move, or 0 for no limit

	mu       sync.Mutex
	game     liarsdice.Game
	deadline time.Time // zero if there is none
}

// newTable returns a table whose first move is timed from now.
func newTable(g liarsdice.Game, timeout time.Duration, now time.Time) *table {
	t := &table{timeout: timeout}
	t.store(g, now)
	for range g.Players() {
		t.tokens = append(t.tokens, rand.Text())
	}
	return t
}

// store replaces the game and its deadline together. Once the table is in use, the
// caller must hold the lock.
func (t *table) store(g liarsdice.Game, now time.Time) {
	t.game, t.deadline = g, time.Time{}
	if t.timeout > 0 && !g.Over() {
		t.deadline = now.Add(t.timeout)
	}
}

// current returns the game, which is immutable and so needs no lock to use.
func (t *table) current() liarsdice.Game {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.game
}

var errStale = errors.New("the game is not at that step: get a new view")

// apply makes the move if the game is still at step. It takes one move, never a
// list, because the error from a list could give away hidden dice. A refused move
// leaves the deadline as it was, so that a player cannot stall with bad moves.
func (t *table) apply(m liarsdice.Move, step int, now time.Time) (liarsdice.Game, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.game.Step() != step {
		return t.game, errStale
	}
	g, err := t.game.Apply(m)
	if err == nil {
		t.store(g, now)
	}
	return g, err
}

// overdue returns the game, and whether its deadline has come.
func (t *table) overdue(now time.Time) (liarsdice.Game, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.game, !t.deadline.IsZero() && !now.Before(t.deadline)
}

// sweep moves for the seat on turn, if its time is up. It holds no lock between
// finding the game and moving, so the same two steps work on rows in a database.
func (t *table) sweep(now time.Time) error {
	if g, late := t.overdue(now); late {
		return t.timeOut(g, now)
	}
	return nil
}

// timeOut moves for the seat on turn in g, unless the game has moved on since. It
// challenges where it can, which costs somebody a die and so brings the end nearer.
func (t *table) timeOut(g liarsdice.Game, now time.Time) error {
	m := liarsdice.Move{Seat: g.Turn(), Action: liarsdice.ActionChallenge}
	if _, stands := g.StandingBid(); !stands {
		m.Action = liarsdice.ActionBid
		m.Bid, _ = g.MinBid() // a round always has an opening bid
	}
	_, err := t.apply(m, g.Step(), now)
	if errors.Is(err, errStale) {
		return nil // another move came first, and set a new deadline
	}
	return err
}
