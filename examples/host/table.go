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
	tokens  []string         // by seat
	timeout time.Duration    // for each move, or 0 for no limit
	now     func() time.Time // time.Now, or a test's clock

	mu   sync.Mutex
	game timedGame
}

// A timedGame is a Game with the deadline for its next move. The two travel as one
// value, so that a deadline is never paired with the game at another step.
type timedGame struct {
	liarsdice.Game
	deadline time.Time // zero if there is none
}

// newTable returns a table whose first move is already being timed.
func newTable(g liarsdice.Game, timeout time.Duration, now func() time.Time) *table {
	t := &table{timeout: timeout, now: now}
	t.store(g)
	for range g.Players() {
		t.tokens = append(t.tokens, rand.Text())
	}
	return t
}

// store replaces the game, and times its next move from this moment. Once the table
// is in use, the caller must hold the lock.
func (t *table) store(g liarsdice.Game) {
	t.game = timedGame{Game: g}
	if t.timeout > 0 && !g.Over() {
		t.game.deadline = t.now().Add(t.timeout)
	}
}

// current returns the game, which is immutable and so needs no lock to use.
func (t *table) current() timedGame {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.game
}

var errStale = errors.New("the game is not at that step: get a new view")

// apply makes the move if the game is still at step. It takes one move, never a
// list, because the error from a list could give away hidden dice. A refused move
// leaves the deadline as it was, so that a player cannot stall with bad moves.
func (t *table) apply(m liarsdice.Move, step int) (timedGame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.game.Step() != step {
		return t.game, errStale
	}
	g, err := t.game.Apply(m)
	if err == nil {
		t.store(g)
	}
	return t.game, err
}

// overdue returns the game, and whether its deadline has come.
func (t *table) overdue() (liarsdice.Game, bool) {
	g := t.current()
	return g.Game, !g.deadline.IsZero() && !t.now().Before(g.deadline)
}

// sweep moves for the seat on turn, if its time is up. It holds no lock between
// finding the game and moving, so the same two steps work on rows in a database.
func (t *table) sweep() error {
	if g, late := t.overdue(); late {
		return t.timeOut(g)
	}
	return nil
}

// timeOut moves for the seat on turn in g, unless the game has moved on since. It
// challenges where it can, which costs somebody a die and so brings the end nearer.
func (t *table) timeOut(g liarsdice.Game) error {
	m := liarsdice.Move{Seat: g.Turn(), Action: liarsdice.ActionChallenge}
	if _, stands := g.StandingBid(); !stands {
		m.Action = liarsdice.ActionBid
		m.Bid, _ = g.MinBid() // a round always has an opening bid
	}
	_, err := t.apply(m, g.Step())
	if errors.Is(err, errStale) {
		return nil // another move came first, and set a new deadline
	}
	return err
}
