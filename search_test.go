package liarsdice_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

// This file tests the bots in example_test.go under every rule, and builds a tree
// search on them for BenchmarkSearch.

func TestTheExampleRolloutPlaysSensiblyUnderAnyRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawUnfinished(t, drawConfig(t))
		for number := g.RoundNumber(); g.RoundNumber() == number && !g.Over(); {
			v := g.View(g.Turn())
			standing, _ := v.StandingBid()
			holds, _ := v.Chance(standing.Bid)
			odds := func(m ld.Move) float64 {
				if m.Action == ld.ActionChallenge {
					return 1 - holds
				}
				atLeast, _ := v.Chance(m.Bid)
				return atLeast
			}
			move := likeliestMove(g)
			require.NotEqual(t, ld.ActionSpotOn, move.Action, "right ones could make a game endless")
			for other := range v.LegalMoves().All() {
				require.GreaterOrEqual(t, odds(move)+1e-9, odds(other), "%v, not %v", move, other)
			}
			g = must(g.Apply(move))
		}
	})
}

func TestTheExampleSearchMovesOnlyForTheSeatOnTurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		c.StartDice, c.Midgame, c.Rules.DicePerPlayer = nil, ld.Midgame{}, 2 // few moves to try
		g := drawGame(t, c)
		for seat := ld.NoSeat; int(seat) < len(c.Players); seat++ {
			move, err := bestMove(g.View(seat), 1, rand.New(rand.NewPCG(1, 2)))
			if seat != g.Turn() || g.Over() {
				require.ErrorContains(t, err, "not on turn")
				continue
			}
			require.NoError(t, err)
			require.Equal(t, seat, move.Seat)
			require.NoError(t, errorOf(g.Apply(move)))
		}
	})
	assert.ErrorContains(t, errorOf(bestMove(twoHands().View(0), 0, nil)), "at least one sample")
}

func TestBotsThatCallCalzaAsTheExampleDoesFinishUnderAnyRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		c.Rules.SpotOn = ld.Calza
		for g := must(ld.New(c)); !g.Over(); {
			require.Less(t, g.RoundNumber(), 1000)
			move := likeliestMove(g)
			for seat := range ld.Seat(len(c.Players)) {
				if seat != g.Turn() && wantsCalza(g.View(seat)) {
					move = ld.Move{Seat: seat, Action: ld.ActionSpotOn}
				}
			}
			g = must(g.Apply(move))
		}
	})
}

func TestTheExampleSearchFindsTheClearMove(t *testing.T) {
	for want, g := range map[string]ld.Game{
		"challenge": after(dealt(ld.Perudo(), "2 3 4"), "3 sixes"),
		"spot on":   after(dealt(ld.Rules{SpotOn: ld.OthersLose, Sides: 2, Wild: 1}, "2 2"), "2 twos"),
		"4 sixes":   after(dealt(ld.Rules{}, "1 6666"), "4 fives"),
	} {
		assert.Equal(t, want, must(bestMove(g.View(1), 200, rand.New(rand.NewPCG(1, 2)))).String())
	}
}

func TestTheExampleBeliefFavoursOnlyTheBidderInRound1(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for g, m := range drawStandingBids(t) {
			seed, standing := rapid.Uint64().Draw(t, "sampleSeed"), m.standing()
			belief := trustTheBidder(g.View(g.Turn()), seed)
			support := func(h ld.Hand) int { return recount([]ld.Hand{h}, standing.Bid.Face, m.wild()) }
			for seat := range ld.Seat(len(m.dice)) {
				for number := 1; number <= 2; number++ {
					roll := func(rng ld.RNG) ld.Hand { return must(rng.Roll(throw(number, seat, 5, g.Rules().Sides))) }
					if fair := roll(ld.Seeded(seed)); number == 1 && seat == standing.Seat {
						require.Equal(t, max(support(fair), support(roll(ld.Seeded(^seed)))), support(roll(belief)))
					} else {
						require.Equal(t, fair, roll(belief))
					}
				}
			}
		}
	})
}

// searchWins plays seeded games of two, and counts those in which bestMove, with 50
// samples, beats likeliestMove. The two change seats with each game.
func searchWins(games int, rules ld.Rules) (won int) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(games) {
		searcher := ld.Seat(seed % 2)
		g := must(ld.New(ld.Config{Players: names[:2], Rules: rules, RNG: ld.Seeded(seed)}))
		for !g.Over() {
			if g.Turn() == searcher {
				g = must(g.Apply(must(bestMove(g.View(searcher), 50, random))))
			} else {
				g = must(g.Apply(likeliestMove(g)))
			}
		}
		if g.Winner() == searcher {
			won++
		}
	}
	return won
}

// BenchmarkBestMove reports how many of the same 100 games bestMove wins.
func BenchmarkBestMove(b *testing.B) {
	run := func(name string, rules ld.Rules) {
		b.Run(name, func(b *testing.B) {
			won := 0
			for b.Loop() {
				won = searchWins(100, rules)
			}
			b.ReportMetric(float64(won), "%won")
		})
	}
	run("classic", ld.Rules{})
	run("perudo", ld.Perudo())
}

// The search below uses the library as real bots do, so that its profile shows
// which calls are worth tuning. It is a Monte Carlo tree search of one round, with
// new hidden dice for each playout.

// A node is a move in the search tree, with how it has done for the seat that makes it.
type node struct {
	move         ld.Move
	visits, wins float64
	children     []node
}

// search returns the move that did best in the given number of playouts.
func search(v ld.View, playouts int, source *rand.PCG) ld.Move {
	var root node
	for range playouts {
		root.playOut(must(v.Sample(ld.Seeded(source.Uint64()))))
	}
	return slices.MaxFunc(root.children, func(a, b node) int { return int(a.visits - b.visits) }).move
}

// playOut follows the tree down from n, finishes the round by the odds, and
// returns the round's loser. In g, the move of n has already been made.
func (n *node) playOut(g ld.Game) (loser ld.Seat) {
	if n.visits == 0 || roundHasEnded(g) {
		for !roundHasEnded(g) {
			g = must(g.Apply(likeliestMove(g)))
		}
		loser = found(g.LastRound()).Loser
	} else {
		if n.children == nil {
			for m := range g.LegalMoves(g.Turn()).All() {
				n.children = append(n.children, node{move: m})
			}
		}
		child := n.mostPromisingChild()
		loser = child.playOut(must(g.Apply(child.move)))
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

// BenchmarkOddsPlay plays whole games in which each seat makes the likeliest move.
func BenchmarkOddsPlay(b *testing.B) {
	perMove(b, "classic", func(i int) int {
		g := must(ld.New(tableOfFive(ld.Rules{}, uint64(i))))
		for !g.Over() {
			g = must(g.Apply(likeliestMove(g)))
		}
		return g.Step()
	})
}
