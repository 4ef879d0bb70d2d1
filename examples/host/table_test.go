package main

import (
	"errors"
	"fmt"
	"net/http"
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
		require.NoError(t, c.sweep(start.Add(sweep.at)))
		assert.Equal(t, sweep.moves, fmt.Sprint(c.current().Moves()), sweep.at)
	}
}

func TestOnlyAnAcceptedMoveRenewsTheDeadline(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	c.send("GET", c.tokens[0], "")
	c.getRounds(c.tokens[0], "")
	for _, refused := range []string{`{"step":0,"action":"challenge"}`, `{"step":1,"action":"forfeit"}`, "{"} {
		require.NotEqual(t, http.StatusOK, c.send("POST", c.tokens[0], refused).status)
	}
	assert.Equal(t, start.Add(time.Minute), c.deadline)

	before := time.Now()
	require.Equal(t, http.StatusOK, c.send("POST", c.tokens[0], opening).status)
	assert.WithinRange(t, c.deadline.Add(-time.Minute), before, time.Now())
}

func TestAMoveThatComesAfterItsTimeOutIsStale(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	c.letExpire(1)
	assert.Equal(t, http.StatusConflict, c.send("POST", c.tokens[0], opening).status)
}

// Seat 0 is on turn again afterwards, so only the step shows that the time-out is stale.
func TestATimeOutThatLosesTheRaceDoesNothing(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	due := c.deadline
	g, late := c.overdue(due)
	require.True(t, late)
	require.Equal(t, http.StatusOK, c.send("POST", c.tokens[1], forfeit).status)
	require.Equal(t, g.Turn(), c.current().Turn())

	assert.NoError(t, c.timeOut(g, due))
	assert.Equal(t, 1, c.current().Step())
}

func TestATimeOutThatCannotRollIsTriedAgain(t *testing.T) {
	failure := errors.New("no dice")
	c := serve(t, inRound2(func() error { return failure }))
	c.letExpire(1)
	due := c.deadline
	assert.ErrorIs(t, c.sweep(due), failure)
	failure = nil
	require.NoError(t, c.sweep(due))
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
			require.NoError(t, table.sweep(time.Now().Add((hours+1)*time.Hour)))
		}
		assert.True(t, table.current().Over(), text)
		assert.Equal(t, lowest, table.current().Moves()[0].String(), text)
		assert.Zero(t, table.deadline, "a finished game has no deadline")
	}
}
