package main

import (
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

func TestASweepMovesOnceWhenTheTimeIsUp(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	for _, sweep := range []struct {
		at    time.Duration
		moves string
	}{
		{time.Minute - 1, "[]"},
		{time.Minute, "[1 one]"},
		{2*time.Minute - 1, "[1 one]"},
		{time.Hour, "[1 one challenge]"},
		{time.Hour + time.Minute - 1, "[1 one challenge]"}, // after a late sweep, the next player still has a whole minute
		{time.Hour + time.Minute, "[1 one challenge 1 one]"},
	} {
		c.clock.elapsed.Store(int64(sweep.at))
		require.NoError(t, c.sweep())
		assert.Equal(t, sweep.moves, fmt.Sprint(c.current().Moves()), sweep.at)
	}
}

func TestOnlyAnAcceptedMoveRenewsTheDeadline(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	c.clock.advance(time.Second)
	c.send("GET", c.tokens[0], "")
	c.getRounds(c.tokens[0], "")
	for code, refused := range map[string]string{
		"no-bid": `{"step":0,"action":"challenge"}`, "stale": `{"step":1,"action":"forfeit"}`, "malformed": "{",
	} {
		require.Equal(t, code, c.send("POST", c.tokens[0], refused).Code)
	}
	assert.Equal(t, start.Add(time.Minute), c.current().deadline)

	require.Equal(t, http.StatusOK, c.send("POST", c.tokens[0], opening).status)
	assert.Equal(t, start.Add(time.Second+time.Minute), c.current().deadline)
}

// The dice take ten seconds for each hand, which must not come out of the next turn.
func TestADeadlineCountsFromWhenTheMoveIsStored(t *testing.T) {
	for name, endRound := range map[string]func(client){
		"a player's move": func(c client) { c.send("POST", c.tokens[0], forfeit) },
		"a time-out":      func(c client) { c.letExpire(2) },
	} {
		var c client
		c = serve(t, inRound2(func() error {
			c.clock.advance(10 * time.Second)
			return nil
		}))
		endRound(c)
		require.Equal(t, 2, c.current().RoundNumber(), name)
		assert.Equal(t, c.clock.now().Add(time.Minute), c.current().deadline, name)
	}
}

func TestAMoveThatComesAfterItsTimeOutIsStale(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	c.letExpire(1)
	assert.Equal(t, http.StatusConflict, c.send("POST", c.tokens[0], opening).status)
}

// Seat 0 is on turn again afterwards, so only the step shows that the time-out is stale.
func TestATimeOutThatLosesTheRaceDoesNothing(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	c.clock.advance(time.Minute)
	g, late := c.overdue()
	require.True(t, late)
	require.Equal(t, http.StatusOK, c.send("POST", c.tokens[1], forfeit).status)
	require.Equal(t, g.Turn(), c.current().Turn())

	assert.NoError(t, c.timeOut(g))
	assert.Equal(t, 1, c.current().Step())
}

// A player bids sixes, which a time-out never does, while the sweep runs without a
// pause. At every third try the time is up, so the two race for the same step.
// Run it with -race, which reports any use of the game without the lock.
func TestSweepsAndRequestsOverlap(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	var stop atomic.Bool
	defer stop.Store(true)
	swept := make(chan error, 1)
	go func() {
		var err error
		for err == nil && !stop.Load() {
			err = c.sweep()
			runtime.Gosched()
		}
		swept <- err
	}()

	var accepted []int // the steps of the player's bids
	for try, v := 1, c.send("GET", c.tokens[0], ""); v.Winner < 0; try, v = try+1, c.send("GET", c.tokens[0], "") {
		require.Empty(t, swept, "the sweep failed")
		require.Less(t, try, 10_000, "the game does not end")
		if try%3 == 0 {
			c.clock.advance(time.Minute)
		}
		a := c.send("POST", c.tokens[v.Turn], fmt.Sprintf(`{"step":%d,"action":"bid","bid":{"quantity":%d,"face":6}}`, v.Step, len(v.Bids)+1))
		if a.status == http.StatusOK {
			accepted = append(accepted, v.Step)
			assert.Equal(t, v.Step+1, a.Step)
		} else {
			require.Contains(t, []string{"stale", "bid-too-high"}, a.Code)
		}
	}
	stop.Store(true)
	require.NoError(t, <-swept)

	var sixes []int
	for step, m := range c.current().Moves() {
		if m.Bid.Face == 6 {
			sixes = append(sixes, step)
		}
	}
	assert.NotEmpty(t, accepted)
	assert.Equal(t, accepted, sixes, "the game has each accepted bid, at its step, and no refused one")
}

func TestATimeOutThatCannotRollIsTriedAgain(t *testing.T) {
	failure := errors.New("no dice")
	c := serve(t, inRound2(func() error { return failure }))
	c.letExpire(1)
	c.clock.advance(time.Minute)
	assert.ErrorIs(t, c.sweep(), failure)
	failure = nil
	require.NoError(t, c.sweep())
	assert.Equal(t, 2, c.current().RoundNumber())
}

func TestFiveAbsentPlayersFinishIn48TimeOuts(t *testing.T) {
	for text, lowest := range map[string]string{
		"classic":                          "1 one",
		"perudo":                           "1 two",
		"wild=1 minOpening=one-per-player": "5 ones",
		"sides=2 wild=1 spotOn=regain-one": "1 one",
	} {
		table := opened(t, "-timeout", "1m", "-rules", text, "a", "b", "c", "d", "e")
		for hours := range time.Duration(48) {
			table.now = func() time.Time { return time.Now().Add((hours + 1) * time.Hour) }
			require.NoError(t, table.sweep())
		}
		assert.True(t, table.current().Over(), text)
		assert.Equal(t, lowest, table.current().Moves()[0].String(), text)
		assert.Zero(t, table.current().deadline, "a finished game has no deadline")
	}
}
