package docs_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// blocks returns a page's code blocks in a language.
func blocks(t *testing.T, page, language string) (codes []string) {
	t.Helper()
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	for _, rest := range strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "```"+language+"\n")[1:] {
		code, _, _ := strings.Cut(rest, "```")
		codes = append(codes, code)
	}
	require.NotEmpty(t, codes)
	return codes
}

// start returns a new game for the given number of players.
func start(t *testing.T, text string, players int) (liarsdice.Game, error) {
	t.Helper()
	rules, err := liarsdice.ParseRules(text)
	require.NoError(t, err)
	return liarsdice.New(liarsdice.Config{Players: strings.Split("abcdefgh"[:players], ""), Rules: rules, RNG: liarsdice.Seeded(1)})
}

// play makes typed moves for the seat on turn, in a new game of three.
func play(t *testing.T, rules string, moves ...string) (liarsdice.Game, error) {
	t.Helper()
	g, err := start(t, rules, 3)
	require.NoError(t, err)
	for _, text := range moves {
		move, err := liarsdice.ParseMove(g.Turn(), text)
		require.NoError(t, err)
		if g, err = g.Apply(move); err != nil {
			return g, err
		}
	}
	return g, nil
}
