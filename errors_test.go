package liarsdice_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

func TestErrorCodesNeverChange(t *testing.T) {
	for code, want := range map[ld.Error]string{
		ld.ErrNotStarted: "not-started", ld.ErrGameOver: "game-over", ld.ErrInvalidMove: "invalid-move",
		ld.ErrNotPlaying: "not-playing", ld.ErrSpotOnBarred: "spot-on-barred", ld.ErrNotYourTurn: "not-your-turn",
		ld.ErrNoBid: "no-bid", ld.ErrInvalidBid: "invalid-bid", ld.ErrFaceBarred: "face-barred",
		ld.ErrBidTooHigh: "bid-too-high", ld.ErrBidTooLow: "bid-too-low", ld.ErrRollFailed: "roll-failed",
		ld.ErrInvalidConfig: "invalid-config", ld.ErrInvalidHand: "invalid-hand",
		ld.ErrInvalidRecord: "invalid-record", ld.ErrInvalidText: "invalid-text",
	} {
		assert.EqualError(t, code, want)
	}
}

func TestRefusalsSayWhatWouldDo(t *testing.T) {
	classic := after(twoHands(), "3 fours")
	strict := after(dealt(ld.Rules{Raise: ld.QuantityOrFace}, "12246 24456"), "3 fours")
	perudo := dealt(ld.Perudo(), "23 345 456")
	palifico := after(perudo, "5 twos", "liar", "2 fours")
	for _, c := range []struct {
		g          ld.Game
		text, want string
	}{
		{classic, "3 twos", "3 twos does not beat 3 fours: bid at least 4 twos"},
		{classic, "11 twos", "11 twos is more than the 10 dice in play: bid at most 10 twos"},
		{classic, "red: 4 fours", `"red" is not on turn: wait for "blue"`},
		{classic, "nobody: liar", "there is no seat -1: seats go from 0 to 1"},
		{classic, "spot on", "you cannot call spot on under these rules"},
		{after(classic, "10 fours"), "10 twos", "10 twos does not beat 10 fours: the lowest bid is 10 fives"},
		{after(classic, "10 sixes"), "10 twos", "10 twos does not beat 10 sixes: no bid is left, so challenge"},
		{after(classic, "resign"), "red: liar", `the game is over: "red" has won`},
		{strict, "4 fives", "4 fives is too high after 3 fours: bid exactly 3 fives"},
		{strict, "4 twos", "4 twos cannot follow 3 fours, as that face is barred: the lowest bid is 3 fives"},
		{perudo, "liar", "there is no bid to call yet: the round must open with a bid"},
		{perudo, "2 ones", "2 ones cannot open a round, as that face is barred: the lowest bid is 1 two"},
		{after(perudo, "resign"), "red: 1 two", `"red" is out of the game`},
		{after(perudo, "1 two"), "red: calza", "you cannot call spot on against your own bid"},
		{palifico, "calza", "you cannot call spot on in a palifico round"},
		{palifico, "3 fives", "3 fives cannot follow 2 fours, as a palifico round keeps its face: the lowest bid is 3 fours"},
		{dealt(ld.Rules{Sides: 4}, "1 1"), "1 five", "there is no face 5: bid on a face from 1 to 4"},
	} {
		_, err := try(c.g, c.text)
		assert.EqualError(t, err, c.want)
	}
}

func TestApplyIsAllOrNothing(t *testing.T) {
	g := twoHands()
	first, low := must(ld.ParseMove(0, "3 fours")), must(ld.ParseMove(1, "2 fours"))
	same, err := g.Apply(first, low, first)
	assert.Equal(t, g, same)
	assert.ErrorIs(t, err, ld.ErrBidTooLow)
	assert.ErrorContains(t, err, "move 2 of 3: 2 fours")
	assert.Equal(t, g, must(g.Apply()))
}

func TestNewNamesTheBadField(t *testing.T) {
	two := names[:2]
	for field, configs := range map[string][]ld.Config{
		"Players": {
			{}, {Players: names[:1]}, {Players: names[:6]}, {Players: names[:3], Rules: ld.Rules{MaxPlayers: 2}},
			{Players: []string{"a", ""}}, {Players: []string{"a", "b", "a"}}, {Players: []string{"a", "\xff"}},
			{Players: []string{"a", strings.Repeat("x", 257)}},
		},
		"First": {{Players: two, First: -1}, {Players: two, First: 2}, {Players: two, First: 256}},
		"StartDice": {
			{Players: two, StartDice: []int{}}, {Players: two, StartDice: []int{1, 1, 1}},
			{Players: two, StartDice: []int{1, 0}}, {Players: two, StartDice: []int{6, 1}},
		},
	} {
		for _, c := range configs {
			g, err := ld.New(c)
			assert.ErrorIs(t, err, ld.ErrInvalidConfig, c)
			assert.ErrorContains(t, err, field)
			assert.Zero(t, g)
		}
	}
	for field, rules := range map[string][]ld.Rules{
		"Rules.DicePerPlayer": {{DicePerPlayer: -1}, {DicePerPlayer: 11}},
		"Rules.Sides":         {{Sides: 1}, {Sides: 7}, {Sides: math.MinInt}},
		"Rules.MaxPlayers":    {{MaxPlayers: 1}, {MaxPlayers: 13}},
		"Rules.Wild":          {{Wild: -1}, {Wild: 7}, {Wild: 5, Sides: 4}, {Raise: ld.WildDouble}},
		"Rules.Raise":         {{Raise: "Face-First"}},
		"Rules.Opener":        {{Opener: "loser"}},
		"Rules.SpotOn":        {{SpotOn: "yes"}},
		"Rules.Palifico":      {{Palifico: "on"}},
	} {
		for _, r := range rules {
			_, err := ld.New(ld.Config{Players: two, Rules: r})
			assert.ErrorIs(t, err, ld.ErrInvalidConfig, r)
			assert.ErrorContains(t, err, field)
		}
	}
	_, err := ld.New(ld.Config{Players: []string{"a", strings.Repeat("x", 256)}})
	assert.NoError(t, err)
}

func TestNoSeatWrapsAroundIntoARealOne(t *testing.T) {
	g := after(dealt(ld.Perudo(), "12 34 56"), "1 two")
	rapid.Check(t, func(t *rapid.T) {
		seat := ld.Seat(anyInt.Filter(func(n int) bool { return n < 0 || n > 2 }).Draw(t, "seat"))
		for _, text := range []string{"2 twos", "liar", "calza", "resign"} {
			_, err := g.Apply(must(ld.ParseMove(seat, text)))
			require.ErrorIs(t, err, ld.ErrNotPlaying)
		}
		require.Equal(t, g.View(ld.NoSeat), g.View(seat))
		require.Equal(t, ld.Player{Seat: ld.NoSeat}, g.Player(seat))
		require.Zero(t, g.Hand(seat))
		require.Zero(t, g.LegalMoves(seat).Len())
	})
}

func TestUsersTextIsEscapedAndClipped(t *testing.T) {
	nasty := "\x1b[2J\n%s" + strings.Repeat("x", 240)
	g := must(ld.New(ld.Config{Players: []string{nasty, "blue"}}))
	assert.Contains(t, g.String(), `"\x1b[2J\n%sx`)
	errs := []error{
		errorOf(g.Challenge(1)),
		errorOf(after(g, "blue: resign").Challenge(0)),
		errorOf(g.Apply(ld.Move{Action: ld.Action(nasty)})),
		errorOf(ld.New(ld.Config{Players: []string{nasty, nasty}})),
		errorOf(ld.New(ld.Config{Rules: ld.Rules{Raise: ld.RaiseRule(nasty)}})),
		errorOf(ld.ParseMove(0, "call "+nasty)),
	}
	for _, err := range errs {
		require.ErrorContains(t, err, `\x1b[2J\n%sx`)
		assert.Less(t, len(err.Error()), 200)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestAFailingRNGRefusesTheMove(t *testing.T) {
	boom := errors.New("boom")
	for name, roll := range map[string]ld.RNGFunc{
		"error":         func(ld.Throw) (ld.Hand, error) { return hand(1, 1), boom },
		"no dice":       func(ld.Throw) (ld.Hand, error) { return ld.Hand{}, nil },
		"too many dice": func(ld.Throw) (ld.Hand, error) { return hand(1, 1, 1), nil },
		"high face":     func(t ld.Throw) (ld.Hand, error) { return hand([]ld.Face{5, 1}[:t.Dice]...), nil },
		"nil":           nil,
	} {
		c := ld.Config{Players: names[:3], Rules: ld.Rules{DicePerPlayer: 2, Sides: 4}, RNG: roll}
		none, err := ld.New(c)
		assert.Equal(t, ld.ErrRollFailed, codeOf(err), name)
		assert.Equal(t, name == "error", errors.Is(err, boom), name)
		assert.Zero(t, none)

		c.RNG = ld.RNGFunc(func(t ld.Throw) (ld.Hand, error) {
			if t.Round == 1 {
				return hand(1, 1), nil
			}
			return roll.Roll(t)
		})
		g := must(ld.New(c))
		same, holds := try(after(g, "1 one"), "liar")
		assert.Equal(t, ld.ErrRollFailed, codeOf(holds), name)
		assert.True(t, same.Equal(after(g, "1 one")))
		_, fails := try(after(g, "1 two"), "liar")
		assert.EqualError(t, fails, holds.Error(), "the error must not tell who would have lost")
	}
}

func TestTheZeroGameIsSafe(t *testing.T) {
	var g ld.Game
	for _, action := range append(actions, "") {
		for _, seat := range []ld.Seat{ld.NoSeat, 0} {
			same, err := g.Apply(ld.Move{Seat: seat, Action: action})
			assert.ErrorIs(t, err, ld.ErrNotStarted)
			assert.Zero(t, same)
		}
	}
	assert.True(t, g.Over())
	assert.Equal(t, ld.View{
		Seat: ld.NoSeat, Players: []ld.Player{}, Rules: ld.Classic(), Turn: ld.NoSeat,
		Bids: []ld.Move{}, Ranges: []ld.BidRange{}, Winner: ld.NoSeat,
	}, g.View(0))
	assert.Equal(t, ld.NoSeat, g.SeatOf(""))
	assert.Panics(t, func() { found(g.StandingBid()) })
	assert.Panics(t, func() { found(g.MinBid()) })
	assert.Empty(t, g.Rounds())
	assert.Empty(t, g.Moves())
	assert.True(t, found(g.At(0)).Equal(g))
	assert.False(t, g.Equal(twoHands()))
	assert.Equal(t, "no game", g.String())
	assert.ErrorIs(t, errorOf(ld.Replay(g.Record(), nil)), ld.ErrInvalidRecord)
}
