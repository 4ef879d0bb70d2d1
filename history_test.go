package liarsdice_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func TestAtGoesBackToEveryState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := drawStates(t, drawConfig(t))
		g := states[len(states)-1]
		for step, want := range states {
			require.Equal(t, want, found(g.At(step)))
			require.Equal(t, step == g.Step(), want.Equal(g))
			require.True(t, g.Equal(must(want.Apply(g.Moves()[step:]...))))
		}
		for _, step := range []int{-1, len(states)} {
			same, ok := g.At(step)
			require.False(t, ok)
			require.Equal(t, g, same)
		}
	})
}

func TestAtAndChallengeJudgeEveryBidAsItWasMade(t *testing.T) {
	isBluff := func(g ld.Game, step int) bool {
		then := found(must(ld.Replay(g.Record(), nil)).At(step))
		return found(must(then.Challenge(then.Turn())).LastRound()).Loser == g.Moves()[step-1].Seat
	}
	g := after(dealt(ld.Rules{Wild: 1, WildUntilBid: true}, "14 23"), "2 fours", "3 ones", "liar")
	assert.False(t, isBluff(g, 1), "the one was still wild")
	assert.Equal(t, 1, recount(g.Rounds()[0].Hands, 4, g.Rounds()[0].Wild), "which the reveal does not show")

	rapid.Check(t, func(t *rapid.T) {
		for g, m := range drawStandingBids(t) {
			b := m.standing().Bid
			finished := randomPlay(g, rand.NewPCG(1, 2))
			require.Equal(t, recount(m.hands, b.Face, m.wild()) < b.Quantity, isBluff(finished, g.Step()))
		}
	})
}

// Blue's turn never comes in round 2, so no view on that seat's turn has the first reveal.
func TestRoundsHasTheRevealsThatASeatMissedBetweenItsTurns(t *testing.T) {
	g := after(dealt(ld.Rules{}, "11 22 33", "11 22 3", "11 22 -"), "1 one", "1 two", "liar", "1 six", "liar", "1 one")
	require.Equal(t, g.SeatOf("blue"), g.Turn())
	assert.Equal(t, 2, g.View(g.Turn()).LastRound.Number)
	assert.Equal(t, []ld.Hand{hand(1, 1), hand(2, 2), hand(3, 3)}, g.Rounds()[0].Hands)
}

func TestBranchesKeepTheirOwnHistory(t *testing.T) {
	g := twoHands()
	for range 14 { // at every length, as long histories share memory
		a, b := after(g, "3 fives"), after(g, "4 twos")
		assert.Equal(t, append(g.Moves(), must(ld.ParseMove(g.Turn(), "3 fives"))), a.Moves())
		assert.Equal(t, append(g.Moves(), must(ld.ParseMove(g.Turn(), "4 twos"))), b.Moves())
		g = after(g, found(g.MinBid()).String())
	}
}

func TestEqualSeesEveryDifference(t *testing.T) {
	for _, start := range []ld.Game{twoHands(), after(twoHands(), "1 one")} {
		for name, edit := range map[string]func(*ld.Record){
			"name":  func(r *ld.Record) { r.Players[1] = "azure" },
			"rules": func(r *ld.Record) { r.Rules.Wild = 6 },
			"hand":  func(r *ld.Record) { r.Rounds[0].Hands[1] = hand(1, 1, 1, 1, 1) },
			"first": func(r *ld.Record) { r.First, r.Rounds[0].Moves = 1, nil },
			"move":  func(r *ld.Record) { r.Rounds[0].Moves = []ld.Move{must(ld.ParseMove(0, "1 two"))} },
		} {
			rec := start.Record()
			edit(&rec)
			assert.False(t, start.Equal(must(ld.Replay(rec, nil))), name)
		}
	}
}

// Blue loses each round, and no edit changes that, so the games end up alike.
func TestEqualSeesADifferenceInAnyRound(t *testing.T) {
	g := dealt(ld.Rules{Opener: ld.WinnerOpens}, "55556 2222", "55556 222", "55556 22", "55556 2")
	for range 3 {
		g = after(g, "1 two", "1 four", "2 fives", "liar")
	}
	for round := range 3 {
		for name, edit := range map[string]func(ld.RecordRound){
			"hand":      func(r ld.RecordRound) { r.Hands[0] = hand(1, 5, 5, 5, 5) },
			"first bid": func(r ld.RecordRound) { r.Moves[0].Bid.Face = 3 },
			"last bid":  func(r ld.RecordRound) { r.Moves[2].Bid.Quantity = 3 },
		} {
			rec := g.Record()
			edit(rec.Rounds[round])
			assert.False(t, g.Equal(must(ld.Replay(rec, nil))), "the %s of round %d", name, round+1)
		}
	}
}

func TestEqualSeesADifferentCallWithTheSameResult(t *testing.T) {
	g := after(dealt(ld.Rules{SpotOn: ld.RegainOne}, "11 222", "11 22", "11 2"), "1 one")
	assert.False(t, after(g, "liar", "1 six", "liar").Equal(after(g, "spot on", "1 six", "liar")))
}

func TestEqualSeesADifferentMidgame(t *testing.T) {
	start := func(m ld.Midgame) ld.Game {
		return must(ld.New(ld.Config{Players: names[:3], Rules: ld.Perudo(), RNG: ld.Seeded(1), StartDice: []int{1, 2, 2}, Midgame: m}))
	}
	had := start(ld.Midgame{HadPalifico: []ld.Seat{0}})
	assert.False(t, had.Equal(start(ld.Midgame{})))
	assert.False(t, had.Equal(start(ld.Midgame{Palifico: true})))
	assert.True(t, start(ld.Midgame{Palifico: true, HadPalifico: []ld.Seat{0}}).Equal(start(ld.Midgame{Palifico: true})))
}

func TestSeatsThatGoOutTogetherShareAPlace(t *testing.T) {
	g := dealt(ld.Rules{SpotOn: ld.OthersLose, MaxPlayers: 6}, "2 2 - 3 45 -")
	assert.Equal(t, []int{0, 0, 5, 0, 0, 5}, g.Places())
	g = after(g, "2 twos", "spot on")
	assert.Equal(t, []int{3, 0, 5, 3, 0, 5}, g.Places())
	assert.Equal(t, []int{3, 2, 5, 3, 1, 5}, after(g, "resign").Places())
}
