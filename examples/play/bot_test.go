package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/liarsdice/liarsdice"
)

func TestABotMakesTheLikeliestMove(t *testing.T) {
	for _, c := range []struct {
		rules          string
		hand           []liarsdice.Face // against one unseen die
		standing, want string
	}{
		{"spotOn=regain-one", []liarsdice.Face{6, 6}, "2 sixes", "spot on"},       // exact, unless that die is a six
		{"spotOn=regain-one", []liarsdice.Face{1, 2}, "2 sixes", "challenge"},     // it cannot hold
		{"spotOn=regain-one sides=2", []liarsdice.Face{2}, "2 twos", "challenge"}, // as likely as spot on
		{"", []liarsdice.Face{6, 6}, "2 sixes", "3 sixes"},
		{"", []liarsdice.Face{5, 5, 5, 5}, "1 two", "4 fives"},                      // as high as is safe
		{"raise=quantity-or-face", []liarsdice.Face{5, 5, 5, 5}, "1 two", "1 five"}, // and legal
		{"sides=2 wild=1", []liarsdice.Face{2}, "2 twos", "challenge"},              // it must hold, but no bid is left

		// It must be exact, but only one of these calls brings the end of the game nearer.
		{"sides=2 wild=1 spotOn=others-lose", []liarsdice.Face{2}, "2 twos", "spot on"},
		{"sides=2 wild=1 spotOn=regain-one", []liarsdice.Face{2}, "2 twos", "challenge"},
	} {
		v := played(t, c.rules, [][]liarsdice.Face{{1}, c.hand}, c.standing).View(1)
		assert.Equal(t, c.want, botMove(v, rand.New(rand.NewPCG(1, 1))).String(), c)
	}
}

func TestBotsFinishAGameUnderAnyRules(t *testing.T) {
	longest := 0
	rapid.Check(t, func(t *rapid.T) {
		text := "maxPlayers=12"
		for _, option := range []string{
			"sides=2 2 3 4 5 6", "dicePerPlayer=1 2 3 5 10", "wild=1 2 none", "spotOn=calza regain-one others-lose none",
			"raise=" + raiseRules,
			"opener=loser winner rotate after-challenger", "palifico=none face-locked one-die-free",
			"wildUntilBid=false true", "minOpening=none one-per-player", "palificoWithTwo=false true", "wildBids=any no-opening never",
		} {
			key, values, _ := strings.Cut(option, "=")
			changed := text + " " + key + "=" + rapid.SampledFrom(strings.Fields(values)).Draw(t, key)
			if _, err := liarsdice.ParseRules(changed); err == nil {
				text = changed
			} else {
				require.ErrorContains(t, err, " needs a ") // some values need another option
			}
		}
		players, seed := rapid.IntRange(2, 12).Draw(t, "players"), rapid.Uint64().Draw(t, "seed")
		o, err := parseFlags([]string{"-rules", text, "-players", fmt.Sprint(players), "-seed", fmt.Sprint(seed)}, io.Discard)
		require.NoError(t, err)
		g, err := liarsdice.New(o.config)
		for random := rand.New(rand.NewPCG(seed, 0)); err == nil && !g.Over() && g.RoundNumber() < 2000; {
			g, err = g.Apply(botMove(g.View(g.Turn()), random))
		}
		require.NoError(t, err)
		require.True(t, g.Over(), text)
		longest = max(longest, g.RoundNumber())
	})
	t.Log("the longest game had", longest, "rounds")
}

func TestThreeChancesInFourAreSafeEnough(t *testing.T) {
	v := played(t, "sides=2", [][]liarsdice.Face{{2, 2}, {1, 1}}).View(0)
	bid, _ := safestBid(v, rand.New(rand.NewPCG(1, 1)))
	assert.Equal(t, "3 twos", bid.String())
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
