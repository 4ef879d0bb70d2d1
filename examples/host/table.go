package main

import (
	"crypto/rand"
	"errors"
	"sync"

	"github.com/liarsdice/liarsdice"
)

// A table keeps the Game to itself, and sends each player only a View.
type table struct {
	tokens []string // by seat

	mu   sync.Mutex
	game liarsdice.Game
}

func newTable(g liarsdice.Game) *table {
	t := &table{game: g}
	for range g.Players() {
		t.tokens = append(t.tokens, rand.Text())
	}
	return t
}

var errStale = errors.New("the game is not at that step: get a new view")

// current returns the game, which is immutable and so needs no lock to use.
func (t *table) current() liarsdice.Game {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.game
}

// apply makes the move if the game is still at step. It takes one move, never a
// list, because the error from a list could give away hidden dice.
func (t *table) apply(m liarsdice.Move, step int) (liarsdice.Game, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := errStale
	if t.game.Step() == step {
		t.game, err = t.game.Apply(m) // a refused move returns the game as it was
	}
	return t.game, err
}
