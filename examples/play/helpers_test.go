package main

import (
	"bufio"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// raiseRules has the name of every raise rule.
const raiseRules = "quantity-first face-first never-lower quantity-or-face wild-double wild-double-never-lower wild-double-strict wild-half wild-over-half wild-highest"

// output runs the program, which must succeed, and returns what it printed.
func output(t *testing.T, input string, args ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	require.Zero(t, run(args, strings.NewReader(input), &out, &errOut), errOut.String())
	return out.String()
}

// failure runs the program, which must fail with one line, and returns that.
func failure(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	require.Equal(t, status, run(args, strings.NewReader("1 6\n"), &out, &errOut), args)
	require.Regexp(t, "^play: .*\n$", errOut.String())
	require.True(t, status != 2 || out.Len() == 0, "a bad flag prints nothing else")
	return errOut.String()
}

// played returns a game of red, blue and green, with these hands in round 1, after
// moves of the seat on turn.
func played(t *testing.T, rules string, hands [][]liarsdice.Face, moves ...string) liarsdice.Game {
	t.Helper()
	c := liarsdice.Config{Players: []string{"red", "blue", "green"}[:len(hands)], RNG: liarsdice.Scripted(hands)}
	for _, hand := range hands {
		c.StartDice = append(c.StartDice, len(hand))
	}
	var err error
	c.Rules, err = liarsdice.ParseRules(rules)
	require.NoError(t, err)
	g, err := liarsdice.New(c)
	require.NoError(t, err)
	for _, text := range moves {
		m, err := liarsdice.ParseMove(g.Turn(), text)
		require.NoError(t, err)
		g, err = g.Apply(m)
		require.NoError(t, err)
	}
	return g
}

// shown returns what show prints, on a terminal with no input.
func shown(show func(terminal)) string {
	var out strings.Builder
	term := terminal{bufio.NewReader(strings.NewReader("")), bufio.NewWriter(&out)}
	show(term)
	term.out.Flush()
	return out.String()
}
