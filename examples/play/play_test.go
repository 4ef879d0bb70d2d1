package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// session runs the program, which must succeed, and returns what it printed.
func session(t *testing.T, input string, args ...string) string {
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
	return errOut.String()
}

func TestWatchingIsRepeatable(t *testing.T) {
	out := session(t, "", "-watch", "-seed", "0")
	assert.Equal(t, out, session(t, "", "-watch", "-seed", "0"))
	assert.NotEqual(t, out, session(t, "", "-watch", "-seed", "1"))
	assert.Regexp(t, `won the game!\n  1. \w+\n  2. \w+\n  3. \w+\n$`, out)
	assert.Equal(t, strings.Count(out, "Round "), strings.Count(out, " lost a "))
	assert.NotContains(t, out, "Your dice")
}

func TestAMistakeIsExplainedAndAskedAgain(t *testing.T) {
	out := session(t, "help\nthree fiv\nliar\n11 6\n"+strings.Repeat("x", 1<<17)+"\nTen fives!\r\nquit\n", "-seed", "1", "-players", "2")
	for _, want := range []string{
		"Round 1. Dice: You 5, Blue 5.", "Your dice: 2 3 4 5 6,", "resign ",
		`"fiv"`, "no bid to call", "more than the 10 dice", "too long",
		"You: 10 fives\n  Blue: challenge\n\n    You     2  3  4 [5] 6\n    Blue    2  3 [5][5] 6\n",
		"the table had 3.\n  You lost a die.", "Goodbye.",
	} {
		assert.Contains(t, out, want)
	}
}

func TestLeaving(t *testing.T) {
	assert.Regexp(t, `Goodbye.\n$`, session(t, ""))
	assert.Regexp(t, `(?s)You went out.*won the game!\n.*  3. You\n$`, session(t, "resign"))
}

func TestFlags(t *testing.T) {
	for _, args := range [][]string{
		{"-players", "1"}, {"-players", "6"}, {"-players", "x"}, {"-seed", "-1"}, {"-rules", "poker"}, {"-no\nsuch"}, {"watch"},
	} {
		failure(t, 2, args...)
	}
	assert.Contains(t, session(t, "", "-h"), "-watch")
}

func TestPerudo(t *testing.T) {
	assert.Contains(t, session(t, "", "-rules", "perudo", "-players", "6", "-watch", "-seed", "1"), "Palifico!")
	out := session(t, "1 2\ncalza\n", "-rules", "perudo", "-seed", "1")
	assert.Regexp(t, `(?s)1s are wild.*% to hold.*"calza".*You: spot on`, out)
}

func TestASavedGameGoesOnAsIfNeverLeft(t *testing.T) {
	dir := t.TempDir()
	whole, parts := filepath.Join(dir, "whole"), filepath.Join(dir, "parts")
	session(t, "1 2\nliar\nresign\n", "-seed", "1", "-save", whole)
	session(t, "1 2\n", "-seed", "1", "-save", parts)
	assert.Regexp(t, `(?s)^Resuming.*You: 1 two`, session(t, "liar\nresign\n", "-seed", "1", "-save", parts))
	assert.Equal(t, contents(t, whole), contents(t, parts))
	assert.Regexp(t, `(?s)is over.*won the game`, session(t, "", "-save", parts))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 2, "no temporary file is left")
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestAnUnreadableFileIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.json")
	for _, text := range []string{"", `{"format":1,"pla`, `{"format":1,"players":[],"rules":{},"first":0,"rounds":[]}`} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		assert.Contains(t, failure(t, 1, "-save", path), "cannot resume")
		assert.Equal(t, text, contents(t, path))
	}
	assert.Contains(t, failure(t, 1, "-save", filepath.Join(t.TempDir(), "no", "folder")), "cannot save")
}

func TestNamesFromAFileStayText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.json")
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"\x1b[2J", "%d\n"}})
	require.NoError(t, err)
	require.NoError(t, save(path, g))
	out := session(t, "", "-watch", "-save", path)
	assert.Contains(t, out, `"\x1b[2J" 5, "%d\n" 5`)
	assert.NotContains(t, out, "\x1b")
}

func TestLookingAtTheDicePays(t *testing.T) {
	const games = 1000
	wins := 0
	for seed := range uint64(games) {
		g, err := liarsdice.New(liarsdice.Config{
			Players: []string{"sighted", "blind"}, RNG: liarsdice.Seeded(seed), First: liarsdice.Seat(seed % 2),
		})
		require.NoError(t, err)
		for random := rand.New(rand.NewPCG(seed, 0)); !g.Over(); {
			v := g.View(g.Turn())
			if v.Seat == g.SeatOf("blind") {
				v.Hand = liarsdice.Hand{}
			}
			g, err = g.Apply(botMove(v, random))
			require.NoError(t, err)
		}
		if g.Winner() == g.SeatOf("sighted") {
			wins++
		}
	}
	t.Logf("the sighted bot won %d of %d", wins, games)
	assert.Greater(t, wins, games*7/10)
}

func TestBotsSometimesBluff(t *testing.T) {
	sixes := []liarsdice.Face{6, 6, 6, 6, 6}
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"a", "b"}, RNG: liarsdice.Scripted([][]liarsdice.Face{sixes, sixes})})
	require.NoError(t, err)
	bluffs := 0
	for seed := range uint64(1000) {
		if botMove(g.View(0), rand.New(rand.NewPCG(seed, 0))).Bid.Face != 6 {
			bluffs++
		}
	}
	assert.InDelta(t, 125, bluffs, 50)
}
