package liarsdice_test

import (
	"encoding/json"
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
		assert.Less(t, len(err.Error()), 200)
		assert.Contains(t, err.Error(), `x…"`)
	}
}
