package liarsdice_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	ld "github.com/liarsdice/liarsdice"
)

// This file has a small bot that uses the library as real ones do, so that a
// profile of BenchmarkSearch shows which calls are worth tuning. It is a Monte
// Carlo tree search of one round, with new hidden dice for each playout.

// A node is a move in the search tree, with how it has done for the seat that makes it.
type node struct {
	move         ld.Move
	visits, wins float64
	children     []node
}

// search returns the move that did best in so many playouts.
func search(v ld.View, playouts int, source *rand.PCG) ld.Move {
	var root node
	for range playouts {
		root.playOut(must(v.Sample(ld.Seeded(source.Uint64()))), source)
	}
	return slices.MaxFunc(root.children, func(a, b node) int { return int(a.visits - b.visits) }).move
}

// playOut follows the tree down from n, finishes the round by the odds, and
// returns the round's loser. In g, the move of n has already been made.
func (n *node) playOut(g ld.Game, source *rand.PCG) (loser ld.Seat) {
	if n.visits == 0 || roundHasEnded(g) {
		for !roundHasEnded(g) {
			g = must(g.Apply(moveByOdds(g.View(g.Turn()), source)))
		}
		loser = found(g.LastRound()).Loser
	} else {
		if n.children == nil {
			for m := range g.LegalMoves(g.Turn()).All() {
				n.children = append(n.children, node{move: m})
			}
		}
		child := n.mostPromisingChild()
		loser = child.playOut(must(g.Apply(child.move)), source)
	}
	n.visits++
	if loser != n.move.Seat {
		n.wins++
	}
	return loser
}

func roundHasEnded(sample ld.Game) bool { return sample.Over() || sample.RoundNumber() > 1 }

// mostPromisingChild tries each child once, and then favours those that win or
// have had few visits. This is the formula UCB1.
func (n *node) mostPromisingChild() (best *node) {
	bestScore, logVisits := -1.0, math.Log(n.visits)
	for i := range n.children {
		child := &n.children[i]
		if child.visits == 0 {
			return child
		}
		if score := child.wins/child.visits + math.Sqrt(logVisits/child.visits)/2; score > bestScore {
			best, bestScore = child, score
		}
	}
	return best
}

// moveByOdds makes the raise or the challenge that is likeliest to be right,
// with a little noise.
func moveByOdds(v ld.View, source *rand.PCG) ld.Move {
	move, best := ld.Move{Seat: v.Seat, Action: ld.ActionChallenge}, -1.0
	if standing, ok := v.StandingBid(); ok {
		holds, _ := v.Chance(standing.Bid)
		best = 1 - holds
	}
	for _, r := range v.Ranges {
		odds, _ := v.Chance(bid(r.Min, r.Face))
		if odds += float64(below(10, source)) / 100; odds > best {
			move, best = ld.Move{Seat: v.Seat, Action: ld.ActionBid, Bid: bid(r.Min, r.Face)}, odds
		}
	}
	return move
}

func TestTheSearchChallengesOnlyABidThatCannotHold(t *testing.T) {
	g := dealt(ld.Rules{}, "11 66")
	assert.Equal(t, ld.ActionChallenge, search(after(g, "3 fives").View(1), 500, rand.NewPCG(1, 2)).Action)
	assert.Equal(t, ld.ActionBid, search(after(g, "1 six").View(1), 500, rand.NewPCG(1, 2)).Action)
}

// BenchmarkSearch times one decision of 1,000 playouts, early in a round.
func BenchmarkSearch(b *testing.B) {
	run := func(name string, rules ld.Rules) {
		g := after(must(ld.New(tableOfFive(rules, 1))), "2 threes", "3 threes")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				search(g.View(g.Turn()), 1000, rand.NewPCG(1, 2))
			}
		})
	}
	run("classic", ld.Rules{})
	run("perudo", ld.Perudo())
}
