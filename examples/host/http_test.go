package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

const opening = `{"step":0,"action":"bid","bid":{"quantity":2,"face":3}}`

func TestAWholeGame(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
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

func TestEachSeatGetsItsOwnViewAndNothingMore(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	viewOf := func(seat int) string {
		data, err := json.Marshal(c.current().View(liarsdice.Seat(seat)))
		require.NoError(t, err)
		return string(data)
	}
	for mover, token := range c.tokens {
		a := c.send("POST", token, fmt.Sprintf(`{"step":%d,"action":"bid","bid":{"quantity":%d,"face":3}}`, mover, mover+1))
		assert.JSONEq(t, viewOf(mover), a.body)
		for seat, token := range c.tokens {
			assert.JSONEq(t, viewOf(seat), c.send("GET", token, "").body)
		}
	}
}

func TestEachViewComesWithTheTimeLeft(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	for _, moment := range []struct {
		at   time.Duration
		want string
	}{
		{0, "60000"},
		{1500 * time.Microsecond, "59998"}, // rounded down, so that it never promises too much
		{time.Minute - time.Millisecond, "1"},
		{time.Minute, "0"},
		{time.Hour, "0"}, // no sweep has come
	} {
		c.clock.elapsed.Store(int64(moment.at))
		for _, token := range c.tokens {
			assert.Equal(t, []string{moment.want}, c.send("GET", token, "").timeLeft(), moment.at)
			assert.Equal(t, []string{moment.want}, c.send("HEAD", token, "").timeLeft(), moment.at)
		}
	}
	assert.Equal(t, []string{"60000"}, c.send("POST", c.tokens[0], opening).timeLeft())
}

func TestTheTimeLeftBelongsToTheStepOfItsView(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	read := c.current()
	c.clock.advance(20 * time.Second)
	require.Equal(t, http.StatusOK, c.send("POST", c.tokens[0], opening).status) // it lands before the answer is written

	res := httptest.NewRecorder()
	c.replyView(res, read, 1)
	assert.Contains(t, res.Body.String(), `"step":0,`)
	assert.Equal(t, "40000", res.Header().Get("Time-Left-Ms"))
}

func TestAPlayerWhoIsOutStillGetsTheTimeLeft(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	a := c.send("POST", c.tokens[0], forfeit)
	require.Equal(t, http.StatusOK, a.status)
	require.Zero(t, a.Players[0].Dice)
	assert.Equal(t, []string{"60000"}, a.timeLeft())

	c.clock.advance(20 * time.Second)
	assert.Equal(t, []string{"40000"}, c.send("GET", c.tokens[0], "").timeLeft())
}

func TestAFinishedGameHasNoTimeLeft(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	c.send("POST", c.tokens[0], forfeit)
	for _, a := range []answer{c.send("POST", c.tokens[1], `{"step":1,"action":"forfeit"}`), c.send("GET", c.tokens[0], "")} {
		assert.Equal(t, 2, a.Winner)
		assert.Empty(t, a.timeLeft())
	}
}

func TestSchemesMethodsAndPaths(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	token := c.tokens[1]
	for _, r := range []struct {
		method, path, authorization string
		want                        int
	}{
		{"GET", "/", token, 401},
		{"GET", "/", "Basic " + token, 401},
		{"GET", "/", "Bearer" + token, 401},
		{"GET", "/", "Bearer " + strings.ToLower(token), 401},
		{"HEAD", "/", "", 401},
		{"GET", "/", "bearer " + token, 200},
		{"GET", "/", "BEARER  " + token, 200},
		{"HEAD", "/", "Bearer " + token, 200},
		{"GET", "/?since=1", "Bearer " + token, 200},
		{"GET", "/favicon.ico", "", 404},
		{"POST", "/table", "Bearer " + token, 404},
		{"GET", "/rounds", "", 401},
		{"GET", "/rounds?after=x", "Bearer x", 401},
		{"HEAD", "/rounds", "Bearer " + token, 200},
		{"POST", "/rounds", "Bearer " + token, 405},
		{"GET", "/rounds/1", "Bearer " + token, 404},
	} {
		assert.Equal(t, r.want, c.do(r.method, r.path, r.authorization, "").status, r)
	}
	for authorization, want := range map[string]string{
		"":               `Bearer realm="liarsdice"`,
		"Bearer":         `Bearer realm="liarsdice"`,
		"Basic " + token: `Bearer realm="liarsdice"`,
		"Bearer x":       `Bearer realm="liarsdice", error="invalid_token"`,
	} {
		assert.Equal(t, want, c.do("GET", "/", authorization, "").header.Get("WWW-Authenticate"), authorization)
	}
	assert.Equal(t, "GET, HEAD, POST", c.send("PUT", token, "").header.Get("Allow"))
	assert.Equal(t, "GET, HEAD", c.do("POST", "/rounds", "Bearer "+token, opening).header.Get("Allow"))
	assert.Zero(t, c.current().Step())
}

func TestOnlyAWholeTokenOpensASeat(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	token := c.tokens[1]
	for i := range token {
		for _, wrong := range []string{token[:i], token[i+1:], token[:i] + "0" + token[i+1:], token[:i] + "0" + token[i:], token + token[i:]} {
			a := c.send("GET", wrong, "")
			assert.Equal(t, http.StatusUnauthorized, a.status, wrong)
			assert.JSONEq(t, `{"code": "bad-token", "message": "send your seat's token as Authorization: Bearer TOKEN"}`, a.body)
		}
	}
}

// Forfeit and calza may be made out of turn, so the game itself would take them
// from any seat. Only the host stops one player from making them for another.
func TestEveryMoveIsMadeForTheSeatOfItsToken(t *testing.T) {
	for _, move := range []string{`"action":"forfeit"`, `"action":"spot-on"`, `"action":"challenge"`, `"action":"bid","bid":{"quantity":3,"face":3}`} {
		for _, claimed := range []string{`"seat":0,`, `"seat":2,`, `"Seat":2,`, `"seat":-1,`, ""} {
			c := serve(t, liarsdice.Seeded(1))
			require.Equal(t, http.StatusOK, c.send("POST", c.tokens[0], opening).status)
			a := c.send("POST", c.tokens[1], `{"step":1,`+claimed+move+"}")
			require.Equal(t, http.StatusOK, a.status, claimed+move)
			assert.Equal(t, 1, a.Seat, claimed+move)
			assert.Equal(t, liarsdice.Seat(1), c.current().Moves()[1].Seat, claimed+move)
		}
	}
}

func TestAMoveMayStartWithAByteOrderMark(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	assert.Equal(t, 1, c.send("POST", c.tokens[0], "\ufeff"+opening+"\r\n").Step)
}

func TestAMoveMayFill1024Bytes(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	body := "\ufeff" + opening // the mark is one character, in three bytes
	body += strings.Repeat(" ", 1024-len(body))
	assert.Equal(t, http.StatusRequestEntityTooLarge, c.send("POST", c.tokens[0], body+" ").status)
	assert.Equal(t, http.StatusOK, c.send("POST", c.tokens[0], body).status)
}

func TestNoBadRequestChangesTheGameOrTellsOfItsDice(t *testing.T) {
	c, otherDice := serve(t, liarsdice.Seeded(1)), serve(t, liarsdice.Seeded(2))
	otherDice.tokens = c.tokens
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
		assert.Empty(t, a.timeLeft(), "only a view has it")
		assert.Equal(t, a.body, otherDice.send(r.method, r.token, r.body).body)
		assert.Equal(t, before, c.current())
	}
}

func TestABodyThatBreaksOffIsNoMove(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	req := httptest.NewRequest("POST", "/", io.MultiReader(strings.NewReader(opening), iotest.ErrReader(io.ErrUnexpectedEOF)))
	req.Header.Set("Authorization", "Bearer "+c.tokens[0])
	res := httptest.NewRecorder()
	c.ServeHTTP(res, req)
	assert.Equal(t, http.StatusBadRequest, res.Code)
}

func TestARefusalComesAsData(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	a := c.send("POST", c.tokens[0], `{"step":0,"action":"bid","bid":{"quantity":99,"face":3}}`)
	assert.Equal(t, "422 bid-too-high dice-in-play {15 3}", fmt.Sprintf("%d %s %s %v", a.status, a.Code, a.Reason, a.Nearest))
}

// inRound2 returns dice that call roll before each hand of round 2.
func inRound2(roll func() error) liarsdice.RNG {
	return liarsdice.RNGFunc(func(t liarsdice.Throw) (liarsdice.Hand, error) {
		if t.Round == 2 {
			if err := roll(); err != nil {
				return liarsdice.Hand{}, err
			}
		}
		return liarsdice.Seeded(1).Roll(t)
	})
}

const forfeit = `{"step":0,"action":"forfeit"}`

// The dice hold one move halfway, while a second move and a GET come in.
func TestRequestsWaitForTheMoveInProgress(t *testing.T) {
	rolling, release := make(chan struct{}, 8), make(chan struct{})
	c := serve(t, inRound2(func() error {
		rolling <- struct{}{}
		<-release
		return nil
	}))
	start := func(method, token, body string) <-chan answer {
		done := make(chan answer, 1)
		go func() { done <- c.send(method, token, body) }()
		return done
	}
	first := start("POST", c.tokens[0], forfeit)
	select {
	case <-rolling:
	case a := <-first:
		require.Fail(t, "the move rolled no dice", a.body)
	}
	second, view := start("POST", c.tokens[1], forfeit), start("GET", c.tokens[2], "")
	time.Sleep(100 * time.Millisecond) // without the lock they get past; with it, any delay passes
	close(release)

	assert.Equal(t, http.StatusOK, (<-first).status)
	assert.Equal(t, http.StatusConflict, (<-second).status)
	assert.Equal(t, 1, (<-view).Step)
}

func TestTheErrorOfTheDiceStaysOnTheServer(t *testing.T) {
	c := serve(t, inRound2(func() error { return errors.New("secret") }))
	var logged strings.Builder
	log.SetOutput(&logged)
	a := c.send("POST", c.tokens[0], forfeit)
	log.SetOutput(os.Stderr) // this waits for the server's write
	assert.Contains(t, logged.String(), "secret")
	assert.Equal(t, "500 roll-failed", fmt.Sprint(a.status, " ", a.Code))
	assert.NotContains(t, a.body, "secret")
	assert.Zero(t, c.current().Step())
}

func TestRoundsListsTheFinishedRoundsAfterANumber(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	assert.Equal(t, "[]\n", c.getRounds(c.tokens[0], "").body)
	var reveals []liarsdice.Round
	for range 3 {
		c.letExpire(2) // a bid and a challenge
		last, _ := c.current().LastRound()
		reveals = append(reveals, last)
	}
	c.letExpire(1) // round 4 has a bid, but is not finished
	for query, want := range map[string][]liarsdice.Round{
		"": reveals, "?after=0": reveals, "?after=1": reveals[1:], "?nocache=1&after=02": reveals[2:],
		"?after=3": {}, "?after=4": {}, fmt.Sprint("?after=", math.MaxInt): {},
	} {
		data, err := json.Marshal(want)
		require.NoError(t, err)
		for _, token := range c.tokens {
			a := c.getRounds(token, query)
			assert.Equal(t, http.StatusOK, a.status, query)
			assert.JSONEq(t, string(data), a.body, query)
		}
	}
}

func TestAfterIsOneWholeNumberThatFitsAnInt(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	for _, after := range []string{
		"", "x", "-1", "-0", "+1", "%2B1", "1.0", "1e1", "0x1", "1_0", "%zz", "1;2", "1&after=2", fmt.Sprint(uint(math.MaxInt) + 1),
	} {
		a := c.getRounds(c.tokens[0], "?after="+after)
		assert.Equal(t, "400 malformed", fmt.Sprint(a.status, " ", a.Code), after)
		assert.Contains(t, a.Message, "a whole number from 0 up", after)
	}
}

// The two games have the same dice, except in round 2, which is in play.
func TestRoundsTellsNothingOfTheRoundInPlay(t *testing.T) {
	c := serve(t, liarsdice.Seeded(1))
	otherDice := serve(t, liarsdice.RNGFunc(func(t liarsdice.Throw) (liarsdice.Hand, error) {
		return liarsdice.Seeded(uint64(t.Round)).Roll(t)
	}))
	otherDice.tokens = c.tokens
	c.letExpire(3)
	otherDice.letExpire(3)
	require.NotEqual(t, c.current().Hand(0), otherDice.current().Hand(0))
	for _, token := range c.tokens {
		for query, status := range map[string]int{"": 200, "?after=1": 200, "?after=2": 200, "?after=-1": 400} {
			got := c.getRounds(token, query)
			assert.Equal(t, status, got.status, query)
			assert.Equal(t, got.body, otherDice.getRounds(token, query).body, query)
		}
	}
}
