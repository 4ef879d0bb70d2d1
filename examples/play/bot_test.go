package main

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// facing returns the view of seat 1, which holds hand, after a bid of seat 0.
func facing(t *testing.T, bid liarsdice.Bid, hand ...liarsdice.Face) liarsdice.View {
	t.Helper()
	g, err := liarsdice.New(liarsdice.Config{
		Players: []string{"a", "b"}, Rules: liarsdice.Rules{SpotOn: liarsdice.RegainOne},
		StartDice: []int{1, len(hand)}, RNG: liarsdice.Scripted([][]liarsdice.Face{{1}, hand}),
	})
	require.NoError(t, err)
	g, err = g.Bid(0, bid)
	require.NoError(t, err)
	return g.View(1)
}

func TestABotMakesTheLikeliestMove(t *testing.T) {
	twoSixes := liarsdice.Bid{Quantity: 2, Face: 6}
	barred := facing(t, twoSixes, 6, 6)
	barred.CanSpotOn = false
	for want, v := range map[string]liarsdice.View{
		"spot on":   facing(t, twoSixes, 6, 6), // exact unless the other die is a six
		"challenge": facing(t, twoSixes, 1, 2), // it cannot hold
		"3 sixes":   barred,
		"4 fives":   facing(t, liarsdice.Bid{Quantity: 1, Face: 2}, 5, 5, 5, 5), // as high as is safe
	} {
		assert.Equal(t, want, botMove(v, rand.New(rand.NewPCG(1, 1))).String())
	}
}

func TestLookingAtTheDicePays(t *testing.T) {
	const games = 1000
	wins := 0
	for seed := range uint64(games) {
		g, err := liarsdice.New(liarsdice.Config{
			Players: []string{"sighted", "blind"}, RNG: liarsdice.Seeded(seed), First: liarsdice.Seat(seed % 2),
		})
		require.NoError(t, err)
		for random := rand.New(rand.NewPCG(seed, 0)); !g.Over(); {
			v := g.View(g.Turn())
			if v.Seat == g.SeatOf("blind") {
				v.Hand = liarsdice.Hand{}
			}
			g, err = g.Apply(botMove(v, random))
			require.NoError(t, err)
		}
		if g.Winner() == g.SeatOf("sighted") {
			wins++
		}
	}
	t.Logf("the sighted bot won %d of %d", wins, games)
	assert.Greater(t, wins, games*7/10)
}

func TestBotsSometimesBluff(t *testing.T) {
	sixes := []liarsdice.Face{6, 6, 6, 6, 6}
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"a", "b"}, RNG: liarsdice.Scripted([][]liarsdice.Face{sixes, sixes})})
	require.NoError(t, err)
	bluffs := 0
	for seed := range uint64(1000) {
		if botMove(g.View(0), rand.New(rand.NewPCG(seed, 0))).Bid.Face != 6 {
			bluffs++
		}
	}
	assert.InDelta(t, 125, bluffs, 50)
}
