package score

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/liarsdice/liarsdice"
)

// drawStart draws a new game under the rules: its players, who opens, and the seed of
// its dice. Half the games have full hands, as real ones do. In the rest each hand has
// a drawn size, so that rapid can shrink a failure to a short game. It never draws a
// Midgame: test a game that starts in the middle with a Config of your own.
func drawStart(t *rapid.T, rules liarsdice.Rules) liarsdice.Game {
	require.NoError(t, rules.Validate())
	defaults := liarsdice.Classic() // for the fields that are 0
	players := rapid.IntRange(2, cmp.Or(rules.MaxPlayers, defaults.MaxPlayers)).Draw(t, "players")
	dice := rapid.IntRange(1, cmp.Or(rules.DicePerPlayer, defaults.DicePerPlayer))
	c := liarsdice.Config{Rules: rules, RNG: liarsdice.Seeded(rapid.Uint64().Draw(t, "seed"))}
	for seat := range players {
		c.Players = append(c.Players, fmt.Sprint("p", seat))
		c.StartDice = append(c.StartDice, dice.Draw(t, "dice"))
	}
	c.First = liarsdice.Seat(rapid.IntRange(0, players-1).Draw(t, "first"))
	if rapid.Bool().Draw(t, "full hands") {
		c.StartDice = nil
	}
	g, err := liarsdice.New(c)
	require.NoError(t, err)
	return g
}

// drawMove draws a legal move of any seat, or rarely a forfeit, which LegalMoves never
// lists. reach_test.go checks that the games still include long, ordinary ones.
func drawMove(t *rapid.T, g liarsdice.Game) liarsdice.Move {
	require.False(t, g.Over(), "the game is over, so there is no move to draw")
	var calls, bids, forfeits []liarsdice.Move
	for _, p := range g.Players() {
		for m := range g.LegalMoves(p.Seat).All() {
			if m.Action == liarsdice.ActionBid {
				bids = append(bids, m)
			} else {
				calls = append(calls, m)
			}
		}
		if p.Dice > 0 {
			forfeits = append(forfeits, liarsdice.Move{Seat: p.Seat, Action: liarsdice.ActionForfeit})
		}
	}
	// Custom makes these draws count as one. rapid then logs one line for each move, and
	// can drop a whole move when it shrinks a game.
	return rapid.Custom(func(t *rapid.T) liarsdice.Move {
		// About one move in 150 is a forfeit: many more would cut most games short. rapid
		// favours both ends of a range or list, so a number such as 20 comes up rarely.
		if rapid.IntRange(0, 127).Draw(t, "forfeit if 20") == 20 {
			return rapid.SampledFrom(forfeits).Draw(t, "forfeit")
		}
		// Half the time, bid as low as the rules allow, or few rounds would be long.
		if lowest, ok := g.MinBid(); ok && rapid.Bool().Draw(t, "bid the lowest") {
			return liarsdice.Move{Seat: g.Turn(), Action: liarsdice.ActionBid, Bid: lowest}
		}
		// rapid shrinks towards the start of a list, so challenge and spot on come first.
		return rapid.SampledFrom(slices.Concat(calls, bids)).Draw(t, "call or bid")
	}).Draw(t, "move")
}

// transcript writes a game for a person: its rules, and a line for each round with the
// hands, the opener, the moves, the dice that counted towards the last bid, and the dice
// left by seat. g.At(n) is the game just after the move marked #n. A transcript shows
// the hidden dice, so keep it from the players until the game is over.
func transcript(g liarsdice.Game) string {
	rec, finished, step := g.Record(), g.Rounds(), 0
	var text strings.Builder
	fmt.Fprintf(&text, "rules: %s\n", g.Rules().Text())
	for i, round := range rec.Rounds {
		fmt.Fprintf(&text, "round %d:", i+1)
		for seat, hand := range round.Hands {
			fmt.Fprintf(&text, " %q %v", rec.Players[seat], hand)
		}
		start, _ := g.At(step)
		fmt.Fprintf(&text, " | %q opens", rec.Players[start.Turn()])
		if start.View(liarsdice.NoSeat).Palifico {
			text.WriteString(" their palifico round")
		}
		for _, m := range round.Moves {
			step++
			fmt.Fprintf(&text, " | #%d %q %v", step, rec.Players[m.Seat], m)
		}
		if i < len(finished) {
			fmt.Fprintf(&text, " | counted %d, dice left %v\n", finished[i].Count, finished[i].DiceAfter)
		} else {
			fmt.Fprintf(&text, " | %q to move\n", rec.Players[g.Turn()])
		}
	}
	return text.String()
}

// typed returns the move that a seat makes by typing the text.
func typed(t *testing.T, seat liarsdice.Seat, text string) liarsdice.Move {
	t.Helper()
	m, err := liarsdice.ParseMove(seat, text)
	require.NoError(t, err)
	return m
}
