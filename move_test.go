package liarsdice_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

// Seeded bots pick moves by their place in the list, so the order must never change.
func TestTheOrderOfMovesIsPinned(t *testing.T) {
	g := after(dealt(ld.Perudo(), "2 3 4"), "2 fives")
	assert.Equal(t, "[1 one, 2 ones, 3 ones, 3 twos, 3 threes, 3 fours, 3 fives, 2 sixes, 3 sixes, challenge, spot on]", g.LegalMoves(1).String())

	digest := sha256.New()
	for _, raise := range []ld.RaiseRule{"", "face-first", "never-lower", "quantity-or-face", "wild-double", "wild-over-half", "wild-highest"} {
		rules := ld.Perudo()
		rules.Raise = raise
		for g := must(ld.New(tableOfFive(rules, 1))); !g.Over(); {
			for seat := range ld.Seat(5) {
				fmt.Fprintln(digest, slices.Collect(g.LegalMoves(seat).All()))
			}
			legal := g.LegalMoves(g.Turn())
			g = must(g.Apply(legal.At(g.Step() * 7 % legal.Len())))
		}
	}
	assert.Equal(t, "47a65d96c0ae66c6d3df7b66040c9ee78f4fc2f3b3fbebea4b99c4a01cd8fe8a", fmt.Sprintf("%x", digest.Sum(nil)))
}

func TestAllStopsWhereTheLoopDoes(t *testing.T) {
	legal := after(dealt(ld.Perudo(), "2 3 4"), "2 fives").LegalMoves(1)
	for stop := range legal.Len() {
		var seen []ld.Move
		for m := range legal.All() {
			if seen = append(seen, m); m == legal.At(stop) {
				break
			}
		}
		require.Len(t, seen, stop+1)
	}
}
