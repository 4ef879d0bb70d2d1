package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// An answer is what a client reads. It knows the JSON, and no type of the library.
type answer struct {
	status                   int
	header                   http.Header
	body                     string
	Seat, Step, Turn, Winner int
	Hand                     []int
	Players                  []struct{ Dice int }
	Ranges                   []struct{ Face, Min int }
	Bids                     []struct{ Seat int }
	CanChallenge             bool
	Code, Reason, Message    string
	Nearest                  struct{ Quantity, Face int }
	LastRound                round
	rounds                   []round // if the answer is a list
}

type round struct {
	Number int
	Hands  [][]int
}

// timeLeft returns the values of the header Time-Left-Ms.
func (a answer) timeLeft() []string { return a.header.Values("Time-Left-Ms") }

var start = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// A clock stands at start until a test advances it.
type clock struct{ elapsed atomic.Int64 }

func (c *clock) now() time.Time          { return start.Add(time.Duration(c.elapsed.Load())) }
func (c *clock) advance(d time.Duration) { c.elapsed.Add(int64(d)) }

type client struct {
	*table
	clock *clock
	t     *testing.T
	url   string
}

// serve opens a table with a minute for each move. Nothing sweeps it unless the test does.
func serve(t *testing.T, rng liarsdice.RNG) client {
	t.Helper()
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"a", "b", "c"}, Rules: liarsdice.Rules{SpotOn: liarsdice.Calza}, RNG: rng})
	require.NoError(t, err)
	clock := new(clock)
	table := newTable(g, time.Minute, clock.now)
	server := httptest.NewServer(table)
	t.Cleanup(server.Close)
	return client{table, clock, t, server.URL}
}

func (c client) send(method, token, body string) answer {
	return c.do(method, "/", "Bearer "+token, body)
}

// getRounds asks for /rounds with a query, such as "?after=2".
func (c client) getRounds(token, query string) answer {
	return c.do("GET", "/rounds"+query, "Bearer "+token, "")
}

// letExpire lets the time for n moves in a row run out.
func (c client) letExpire(n int) {
	for range n {
		c.clock.advance(time.Minute)
		require.NoError(c.t, c.sweep())
	}
}

// do makes a request, and checks what every answer must have.
func (c client) do(method, path, authorization, body string) (a answer) {
	req, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if !assert.NoError(c.t, err) {
		return a
	}
	req.Header.Set("Authorization", authorization)
	res, err := http.DefaultClient.Do(req)
	if !assert.NoError(c.t, err) {
		return a
	}
	defer res.Body.Close()
	assert.Equal(c.t, "no-store", res.Header.Get("Cache-Control"))
	assert.Equal(c.t, "application/json", res.Header.Get("Content-Type"))
	data, err := io.ReadAll(res.Body)
	assert.NoError(c.t, err)
	if bytes.HasPrefix(data, []byte("[")) {
		assert.NoError(c.t, json.Unmarshal(data, &a.rounds))
	} else if method != "HEAD" {
		assert.NoError(c.t, json.Unmarshal(data, &a))
	}
	a.status, a.header, a.body = res.StatusCode, res.Header, string(data)
	return a
}
