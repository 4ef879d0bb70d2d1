package main

import (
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
	assert.Regexp(t, `finishing order:\n  1. \w+\n  2. \w+\n  3. \w+\n$`, out)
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
	assert.Regexp(t, `(?s)You went out.*finishing order:\n.*  3. You\n$`, session(t, "resign"))
}

func TestFlags(t *testing.T) {
	for _, args := range [][]string{
		{"-players", "1"}, {"-players", "6"}, {"-players", "x"}, {"-seed", "-1"}, {"-rules", "poker"}, {"-rules", "wilds=1"}, {"-no\nsuch"}, {"watch"},
	} {
		failure(t, 2, args...)
	}
	assert.Contains(t, session(t, "", "-h"), "-watch")
	assert.Contains(t, failure(t, 2, "-rules", "sides=9"), `-rules: "sides=9" has a bad value`)
	assert.Contains(t, session(t, "", "-rules", "maxPlayers=2"), "Dice: You 5, Blue 5.")
	assert.Contains(t, session(t, "", "-rules", "maxPlayers=12 dicePerPlayer=1", "-players", "12", "-watch"), "  12. ")
}

func TestPerudo(t *testing.T) {
	assert.Contains(t, session(t, "", "-rules", "perudo", "-players", "6", "-watch", "-seed", "1"), "Palifico!")
	out := session(t, "1 2\ncalza\n", "-rules", "perudo", "-seed", "1")
	assert.Regexp(t, `(?s)1s are wild.*% to hold.*"calza".*You: spot on`, out)
}

// With one four in hand, 3 fours needs two of the five unseen dice: the chances of
// none, one and two are 40%, 40% and 16%.
func TestTheOddsAreThoseOfTheStandingBid(t *testing.T) {
	v := liarsdice.View{TotalDice: 8, CanChallenge: true, Bids: []liarsdice.Move{
		{Action: liarsdice.ActionBid, Bid: liarsdice.Bid{Quantity: 1, Face: 2}},
		{Action: liarsdice.ActionBid, Bid: liarsdice.Bid{Quantity: 3, Face: 4}},
	}}
	require.NoError(t, v.Hand.UnmarshalText([]byte("224")))
	var out strings.Builder
	terminal{out: &out}.showChoices(v)
	assert.Equal(t, `Your dice: 2 2 4, of 8 on the table.
The bid is 3 fours: 20% to hold, 16% to be exact.
Type "liar" or "help".
`, out.String())
}

func TestTheTerminalSaysWhenWildsSwitchOff(t *testing.T) {
	args := []string{"-rules", "wild=1 wildUntilBid=true", "-seed", "1", "-save", filepath.Join(t.TempDir(), "game")}
	for _, out := range []string{session(t, "1 1\n", args...), session(t, "", args...)} {
		assert.Contains(t, out, "1s are wild.\n")
		assert.Contains(t, out, "You: 1 one\n1s are no longer wild in this round.\n")
		assert.Equal(t, 1, strings.Count(out, "no longer"))
	}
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
