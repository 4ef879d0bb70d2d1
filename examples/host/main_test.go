package main

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// TestMain runs the program instead of the tests if RUN_MAIN is set, so that a test
// can start this binary as the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTheProgramServesItsTableOrSaysWhyNot(t *testing.T) {
	t.Setenv("RUN_MAIN", "1")
	refusal, err := exec.Command(os.Args[0], "-addr", "127.0.0.1:0", "alone").CombinedOutput()
	assert.EqualError(t, err, "exit status 1")
	assert.Regexp(t, "^the number of Players is 1", string(refusal))

	c, token := launch(t)
	view := c.send("GET", token, "")
	assert.Len(t, view.Hand, 5)
	assert.Empty(t, view.timeLeft(), "there is no -timeout")
}

// launch starts the program, and returns a client for it and the token of seat 0,
// whose name must be red.
func launch(t *testing.T, args ...string) (c client, token string) {
	t.Helper()
	t.Setenv("RUN_MAIN", "1")
	host := exec.CommandContext(t.Context(), os.Args[0], append([]string{"-addr", "127.0.0.1:0"}, args...)...)
	out, err := host.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, host.Start())
	t.Cleanup(func() { _ = host.Wait() }) // the end of the test's context kills it
	c.t = t
	_, err = fmt.Fscanf(bufio.NewReader(out), "listening on %s\nseat 0 \"red\" token %s\n", &c.url, &token)
	require.NoError(t, err)
	return c, token
}

// Nobody moves, so the host plays the whole game, and several rounds end between two
// of the client's polls. Its fetches never overlap, so it skips no round that it is
// sent: one that the host sends twice fails the test.
func TestASlowClientSeesEachRevealOnceAndInOrder(t *testing.T) {
	c, token := launch(t, "-timeout", "1ms", "-rules", "dicePerPlayer=3", "red", "blue", "green")
	var reveals []round
	for shown, polls, over := 0, 0, false; !over; polls++ {
		require.Less(t, polls, 300, "the game does not end")
		time.Sleep(6 * sweepEvery)
		view := c.send("GET", token, "")
		if view.LastRound.Number > shown {
			for _, r := range c.getRounds(token, fmt.Sprint("?after=", shown)).rounds {
				reveals, shown = append(reveals, r), r.Number
			}
		}
		over = view.Winner >= 0
	}
	require.NotEmpty(t, reveals)
	for i, r := range reveals {
		assert.Equal(t, i+1, r.Number)
		assert.Len(t, slices.Concat(r.Hands...), 9-i, "each round costs one of the nine dice")
	}
	assert.Equal(t, c.send("GET", token, "").LastRound, reveals[len(reveals)-1])
}

func TestTheTimeoutRunsFromTheStartAndIsOffByDefault(t *testing.T) {
	before := time.Now()
	deadline := opened(t, "-timeout", "90s").current().deadline
	assert.WithinRange(t, deadline.Add(-90*time.Second), before, time.Now())
	assert.Less(t, sweepEvery, time.Second/10, "a time-out must come within a tenth of a second")

	for _, table := range []*table{opened(t), opened(t, "-timeout", "0")} {
		table.now = func() time.Time { return before.AddDate(100, 0, 0) }
		require.NoError(t, table.sweep())
		assert.Zero(t, table.current().Step())
	}
}

func TestTheArgumentsChooseTheTable(t *testing.T) {
	var out strings.Builder
	listener, table, err := open([]string{"-addr", "127.0.0.1:0", "-rules", "perudo spotOn=none", "a", "b\n"}, &out)
	require.NoError(t, err)
	defer listener.Close()
	assert.Equal(t, "perudo spotOn=none", table.current().Rules().Text())
	want := "listening on http://%s\nseat 0 \"a\" token %s\nseat 1 \"b\\n\" token %s\nrules perudo spotOn=none\n"
	assert.Equal(t, fmt.Sprintf(want, listener.Addr(), table.tokens[0], table.tokens[1]), out.String())
}

func TestBadArgumentsOpenNothing(t *testing.T) {
	for want, args := range map[string][]string{
		`-rules: "wilds=1"`: {"-rules", "wilds=1"},
		"-timeout is -1ns":  {"-timeout", "-1ns"},
		"invalid port":      {"-addr", "127.0.0.1:99999"},

		`"-rules" looks like a flag`:         {"ann", "bob", "-rules", "perudo"},
		`"--rules=perudo" looks like a flag`: {"ann", "--rules=perudo", "--", "bob"},
		`"spotOn=none" looks like a rule`:    {"-rules", "perudo", "spotOn=none", "ann", "bob"},
		`"Perudo" looks like a rule`:         {"Perudo", "ann", "bob"},
		`"classic" looks like a rule`:        {"ann", "bob", "classic"},
	} {
		_, _, err := open(append([]string{"-addr", "127.0.0.1:0"}, args...), io.Discard)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnyNameIsTakenAfterTwoHyphens(t *testing.T) {
	for _, args := range [][]string{
		{"--", "ann-marie", "-rules", "wild=1", "--", "perudo"},
		{"ann-marie", "--", "-rules", "wild=1", "--", "perudo"},
	} {
		g := opened(t, args...).current()
		assert.Equal(t, []string{"ann-marie", "-rules", "wild=1", "--", "perudo"}, g.Record().Players)
		assert.Equal(t, liarsdice.Classic(), g.Rules())
	}
}

// opened returns the table that args ask for.
func opened(t *testing.T, args ...string) *table {
	t.Helper()
	listener, table, err := open(append([]string{"-addr", "127.0.0.1:0"}, args...), io.Discard)
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return table
}

func TestATableWhoseTokensCannotBePrintedDoesNotOpen(t *testing.T) {
	_, closed := io.Pipe()
	require.NoError(t, closed.Close())
	_, _, err := open([]string{"-addr", "127.0.0.1:0"}, closed)
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func TestTheDiceAndTheTokensComeFromCryptoRand(t *testing.T) {
	system := rand.Reader
	defer func() { rand.Reader = system }()

	rand.Reader = mathrand.NewChaCha8([32]byte{})
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}})
	require.NoError(t, err)
	tokens := []string{rand.Text(), rand.Text()}

	rand.Reader = mathrand.NewChaCha8([32]byte{})
	table := opened(t)
	assert.Equal(t, g.Record(), table.current().Record())
	assert.Equal(t, tokens, table.tokens)
}

func TestByDefaultTheHostListensOnLoopbackOnly(t *testing.T) {
	t.Setenv("RUN_MAIN", "1")
	usage, err := exec.Command(os.Args[0], "-h").CombinedOutput()
	require.NoError(t, err)
	assert.Contains(t, string(usage), `(default "127.0.0.1:8080")`)
}
