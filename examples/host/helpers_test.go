package main

import (
	"encoding/json"
	"io"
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
	header                   http.Header
	body                     string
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

func serve(t *testing.T, rng liarsdice.RNG) client {
	t.Helper()
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"a", "b", "c"}, Rules: liarsdice.Rules{SpotOn: liarsdice.Calza}, RNG: rng})
	require.NoError(t, err)
	table := newTable(g)
	server := httptest.NewServer(table)
	t.Cleanup(server.Close)
	return client{table, t, server.URL}
}

func (c client) send(method, token, body string) answer {
	return c.do(method, "/", "Bearer "+token, body)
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
	if assert.NoError(c.t, err) && method != "HEAD" {
		assert.NoError(c.t, json.Unmarshal(data, &a))
	}
	a.status, a.header, a.body = res.StatusCode, res.Header, string(data)
	return a
}
