package liarsdice_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ld "github.com/liarsdice/liarsdice"
)

func TestErrorCodesNeverChange(t *testing.T) {
	for code, want := range map[ld.Error]string{
		ld.ErrNotStarted: "not-started", ld.ErrGameOver: "game-over", ld.ErrInvalidMove: "invalid-move",
		ld.ErrNotPlaying: "not-playing", ld.ErrSpotOnBarred: "spot-on-barred", ld.ErrNotYourTurn: "not-your-turn",
		ld.ErrNoBid: "no-bid", ld.ErrInvalidBid: "invalid-bid", ld.ErrFaceBarred: "face-barred",
		ld.ErrBidTooHigh: "bid-too-high", ld.ErrBidTooLow: "bid-too-low", ld.ErrRollFailed: "roll-failed",
		ld.ErrInvalidConfig: "invalid-config", ld.ErrInvalidHand: "invalid-hand",
		ld.ErrInvalidRecord: "invalid-record", ld.ErrInvalidText: "invalid-text", ld.ErrInvalidView: "invalid-view",
	} {
		assert.EqualError(t, code, want)
	}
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
		errorOf(ld.ParseRules(strings.Repeat(nasty, 5))),
		errorOf(read(string(must(json.Marshal(map[string]int{nasty: 1}))))),
		errorOf(ld.ParseMove(0, "call 2 3 "+nasty)),
	}
	for _, err := range errs {
		require.ErrorContains(t, err, `\x1b[2J\n%sx`)
		assert.NotContains(t, err.Error(), strings.Repeat("x", 32))
		assert.Less(t, len(err.Error()), len(nasty))
		cause, _, _ := strings.Cut(err.Error(), "it must be one of") // that list grows with the rules
		assert.Less(t, len(cause), 200)
		assert.Contains(t, err.Error(), `x…"`)
	}
}

// padded returns text, made size bytes long with no-break spaces. Those take two
// bytes each, so that a limit on characters would let too much through.
func padded(text string, size int) string {
	room := size - len(text)
	return text + strings.Repeat("\u00a0", room/2) + strings.Repeat(" ", room%2)
}

func TestEveryLimitHoldsAtItsEdge(t *testing.T) {
	start := func(c ld.Config) error { return errorOf(ld.New(c)) }
	named := func(size int) []string { return []string{"red", padded("", size)} }
	seated := func(n int) []string { return strings.Split("abcdefghijklm"[:n], "") }
	roll := func(t ld.Throw) error { return errorOf(ld.Seeded(1).Roll(t)) }
	parse := func(format string) func(int) error {
		return func(n int) error { return errorOf(ld.ParseRules(fmt.Sprintf(format, n))) }
	}
	const none = -1 // no lower limit
	for what, limit := range map[string]struct {
		least, most int
		cause       string // part of the error beyond either edge
		try         func(n int) error
	}{
		"bytes of a name": {1, 256, "a name needs", func(n int) error { return start(ld.Config{Players: named(n)}) }},
		"bytes of a name in a record": {1, 256, "a name needs", func(n int) error {
			rec := twoHands().Record()
			rec.Players = named(n)
			return errorOf(load(must(json.Marshal(rec)), nil))
		}},
		"bytes of a name in a view": {1, 256, "a name needs", func(n int) error {
			v := twoHands().View(0)
			v.Players[1].Name = padded("", n)
			return errorOf(v.Sample(nil))
		}},
		"bytes of a bid":         {none, 256, "too long", func(n int) error { return errorOf(ld.ParseBid(padded("2 3", n))) }},
		"bytes of a move":        {none, 256, "too long", func(n int) error { return errorOf(ld.ParseMove(0, padded("liar", n))) }},
		"bytes of rules":         {none, 1024, "too long", func(n int) error { return errorOf(ld.ParseRules(padded("perudo", n))) }},
		"bytes of a hand's text": {none, 64 << 10, "too long", func(n int) error { return new(ld.Hand).UnmarshalText([]byte(padded("4", n))) }},
		"bytes of a hand's JSON": {none, 64 << 10, "too long", func(n int) error {
			return new(ld.Hand).UnmarshalJSON([]byte("[4]" + strings.Repeat(" ", n-3)))
		}},
		"bytes of a record": {none, 16 << 20, "16 MiB", func(n int) error { // some of its characters take several
			return errorOf(read(handWritten + strings.Repeat(" ", n-len(handWritten))))
		}},

		"players by default": {2, 5, "number of Players", func(n int) error { return start(ld.Config{Players: seated(n)}) }},
		"players in Perudo":  {2, 6, "number of Players", func(n int) error { return start(ld.Config{Players: seated(n), Rules: ld.Perudo()}) }},
		"players":            {2, 12, "number of Players", func(n int) error { return start(ld.Config{Players: seated(n), Rules: ld.Rules{MaxPlayers: 12}}) }},
		"starting dice":      {1, 5, "StartDice[0]", func(n int) error { return start(ld.Config{Players: seated(2), StartDice: []int{n, 1}}) }},
		"maxPlayers":         {2, 12, "maxPlayers is", parse("maxPlayers=%d")},
		"dicePerPlayer":      {1, 10, "dicePerPlayer is", parse("dicePerPlayer=%d")},
		"sides":              {2, 6, "sides is", parse("sides=%d")},
		"wild":               {0, 6, "wild is", parse("wild=%d")},
		"dice in a hand":     {none, 10, "at most 10 dice", func(n int) error { return errorOf(ld.NewHand(slices.Repeat([]ld.Face{6}, n)...)) }},
		"a face":             {1, 6, "no die shows", func(n int) error { return errorOf(ld.NewHand(ld.Face(n))) }},
		"a typed quantity":   {1, 120, "is too", func(n int) error { return errorOf(ld.ParseBid(fmt.Sprint(n, " twos"))) }},
		"a typed face":       {1, 6, "no such face", func(n int) error { return errorOf(ld.ParseBid(fmt.Sprint("2 of ", n))) }},
		"a throw's seat":     {0, 11, "no game has", func(n int) error { return roll(throw(1, ld.Seat(n), 1, 6)) }},
		"a throw's dice":     {1, 10, "no game has", func(n int) error { return roll(throw(1, 0, n, 6)) }},
		"a throw's sides":    {2, 6, "no game has", func(n int) error { return roll(throw(1, 0, 1, n)) }},
	} {
		assert.NoError(t, limit.try(limit.most), what)
		assert.ErrorContains(t, limit.try(limit.most+1), limit.cause, what)
		if limit.least != none {
			assert.NoError(t, limit.try(limit.least), what)
			assert.ErrorContains(t, limit.try(limit.least-1), limit.cause, what)
		}
	}
}
