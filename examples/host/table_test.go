package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// An answer is what a client reads. It knows the JSON, and no type of the library.
type answer struct {
	status                   int
	Seat, Step, Turn, Winner int
	Hand                     []int
	Players                  []struct{ Dice int }
	Ranges                   []struct{ Face, Min int }
	CanChallenge             bool
	Code, Reason, Message    string
	Nearest                  struct{ Quantity, Face int }
}

type client struct {
	*table
	t   *testing.T
	url string
}

func serve(t *testing.T) client {
	t.Helper()
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"a", "b", "c"}, RNG: liarsdice.Seeded(1)})
	require.NoError(t, err)
	table := newTable(g)
	server := httptest.NewServer(table)
	t.Cleanup(server.Close)
	return client{table, t, server.URL}
}

func (c client) send(method, token, body string) (a answer) {
	req, err := http.NewRequest(method, c.url, strings.NewReader(body))
	if !assert.NoError(c.t, err) {
		return a
	}
	req.Header.Set("Authorization", "Bearer "+token)
	res, err := http.DefaultClient.Do(req)
	if !assert.NoError(c.t, err) {
		return a
	}
	defer res.Body.Close()
	assert.NoError(c.t, json.NewDecoder(res.Body).Decode(&a))
	a.status = res.StatusCode
	return a
}

const opening = `{"step":0,"action":"bid","bid":{"quantity":2,"face":3}}`

func TestAWholeGame(t *testing.T) {
	c := serve(t)
	v := c.send("GET", c.tokens[0], "")
	for v.Winner < 0 {
		token := c.tokens[v.Turn]
		v = c.send("GET", token, "")
		require.Equal(t, v.Turn, v.Seat)
		require.Len(t, v.Hand, v.Players[v.Seat].Dice)
		move := `"action":"challenge"`
		if len(v.Ranges) > 0 && (!v.CanChallenge || v.Step%4 != 0) {
			move = fmt.Sprintf(`"action":"bid","bid":{"quantity":%d,"face":%d}`, v.Ranges[0].Min, v.Ranges[0].Face)
		}
		v = c.send("POST", token, fmt.Sprintf(`{"step":%d,%s}`, v.Step, move))
		require.Equal(t, http.StatusOK, v.status, v.Message)
	}
	assert.EqualValues(t, c.current().Winner(), v.Winner)
}

func TestNoBadRequestChangesTheGame(t *testing.T) {
	c := serve(t)
	before := c.current()
	for _, r := range []struct{ method, token, body, want string }{
		{"GET", "", "", "401 bad-token"},
		{"POST", c.tokens[0] + "x", opening, "401 bad-token"},
		{"PUT", c.tokens[0], opening, "405 bad-method"},
		{"POST", c.tokens[0], `{"step":1,"action":"forfeit"}`, "409 stale"},
		{"POST", c.tokens[0], `{"step":0,"action":"challenge"}`, "422 no-bid"},
		{"POST", c.tokens[1], `{"seat":0,` + opening[1:], "422 not-your-turn"},
		{"POST", c.tokens[0], opening + strings.Repeat(" ", 1024), "413 too-large"},
		{"POST", c.tokens[0], opening + "}", "400 malformed"},
		{"POST", c.tokens[0], `{"action":"forfeit"}`, "400 malformed"},
		{"POST", c.tokens[0], `{"step":0,"action":"forfeit","for":1}`, "400 malformed"},
		{"POST", c.tokens[0], "", "400 malformed"},
	} {
		a := c.send(r.method, r.token, r.body)
		assert.Equal(t, r.want, fmt.Sprint(a.status, " ", a.Code))
		assert.NotEmpty(t, a.Message)
		assert.Equal(t, before, c.current())
	}
}

func TestARefusalComesAsData(t *testing.T) {
	c := serve(t)
	a := c.send("POST", c.tokens[0], `{"step":0,"action":"bid","bid":{"quantity":99,"face":3}}`)
	assert.Equal(t, "422 bid-too-high dice-in-play {15 3}", fmt.Sprintf("%d %s %s %v", a.status, a.Code, a.Reason, a.Nearest))
}

func TestOfManyEqualMovesExactlyOneLands(t *testing.T) {
	c := serve(t)
	const posts = 32
	statuses := make(chan int)
	for range posts {
		go func() { statuses <- c.send("POST", c.tokens[0], opening).status }()
	}
	counts := map[int]int{}
	for range posts {
		counts[<-statuses]++
	}
	assert.Equal(t, map[int]int{http.StatusOK: 1, http.StatusConflict: posts - 1}, counts)
	assert.Equal(t, 1, c.current().Step())
}
