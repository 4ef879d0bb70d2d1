package score

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/liarsdice/liarsdice"
)

// A property passes without a warning if its games never reach the faulty code. So
// each case here must come up within 100 games, which is as many as rapid plays by
// default. Add the cases that your own feature depends on, under your own rules.
func TestRandomGamesReachEveryCase(t *testing.T) {
	classic, perudo := liarsdice.Classic(), liarsdice.Perudo()
	isForfeit := func(m liarsdice.Move) bool { return m.Action == liarsdice.ActionForfeit }
	endsALongRound := func(p playedMove) bool {
		round, _ := p.after.LastRound()
		return p.move.Action == liarsdice.ActionChallenge && len(round.Bids) >= 10
	}
	for _, c := range []struct {
		name    string
		rules   liarsdice.Rules
		reached func(playedMove) bool
	}{
		{"a forfeit", classic, func(p playedMove) bool { return isForfeit(p.move) }},
		{"a forfeit in round 10 or later", classic, func(p playedMove) bool {
			return isForfeit(p.move) && p.before.RoundNumber() >= 10
		}},
		{"a calza out of turn", perudo, func(p playedMove) bool {
			return p.move.Action == liarsdice.ActionSpotOn && p.move.Seat != p.before.Turn()
		}},
		{"a game that a seat other than 0 opens", classic, func(p playedMove) bool {
			return p.before.Step() == 0 && p.before.Turn() != 0
		}},
		{"a challenge after ten or more bids", classic, endsALongRound},
		{"a challenge after ten or more bids in Perudo", perudo, endsALongRound},
		{"a challenge in round 16 or later", classic, func(p playedMove) bool {
			return p.move.Action == liarsdice.ActionChallenge && p.before.RoundNumber() >= 16
		}},
		{"a whole game of four or five full hands with no forfeit", classic, func(p playedMove) bool {
			start, _ := p.before.At(0)
			players := len(start.Players())
			return players >= 4 && start.TotalDice() == players*classic.DicePerPlayer &&
				p.after.Over() && !slices.ContainsFunc(p.after.Moves(), isForfeit)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			require.NoError(t, c.rules.Validate()) // games.Example would panic without the cause
			games := rapid.Custom(func(t *rapid.T) []playedMove { return drawPlayedMoves(t, c.rules) })
			for seed := range 100 {
				if slices.ContainsFunc(games.Example(seed), c.reached) {
					return
				}
			}
			t.Errorf("no random game reached %s", c.name)
		})
	}
}

// A playedMove is a move, with the game just before it and just after.
type playedMove struct {
	move          liarsdice.Move
	before, after liarsdice.Game
}

// drawPlayedMoves draws a whole game, and returns its moves in order.
func drawPlayedMoves(t *rapid.T, rules liarsdice.Rules) []playedMove {
	var moves []playedMove
	for g := drawStart(t, rules); !g.Over(); {
		m := drawMove(t, g)
		next, err := g.Apply(m)
		require.NoError(t, err)
		moves = append(moves, playedMove{move: m, before: g, after: next})
		g = next
	}
	return moves
}
