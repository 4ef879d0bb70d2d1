package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

func TestAMistakeIsExplainedAndAskedAgain(t *testing.T) {
	out := output(t, "help\nthree fiv\nliar\n11 6\n"+strings.Repeat("x", 1<<17)+"\nTen fives!\r\nquit\n", "-seed", "1", "-players", "2")
	for _, want := range []string{
		"Round 1. Dice: You 5, Blue 5.", "Your dice: 2 3 4 5 6,", "resign ",
		`"fiv"`, "no bid to call", "more than the 10 dice", "too long",
		"You: 10 fives\n  Blue: challenge\n\n    You     2  3  4 [5] 6\n    Blue    2  3 [5][5] 6\n",
		"the table had 3.\n  You lost a die.", "Goodbye.",
	} {
		assert.Contains(t, out, want)
	}
}

func TestThePromptHasTheOddsAndTheChoices(t *testing.T) {
	prompt := func(moves ...string) string {
		g := played(t, "", [][]liarsdice.Face{{2, 2, 4}, {1, 1, 1, 1, 1}}, moves...)
		return shown(func(term terminal) { term.showChoices(g.View(0)) })
	}
	const dice = "Your dice: 2 2 4, of 8 on the table.\n"
	assert.Equal(t, dice+`Type a bid from "1 one" up or "help".`+"\n", prompt())
	// 3 fours needs two of the five unseen dice. None, one and two have 40%, 40% and 16%.
	assert.Contains(t, prompt("1 two", "3 fours"), dice+"The bid is 3 fours: 20% to hold, 16% to be exact.\n")
	assert.Contains(t, prompt("1 two", "3 sixes"), `Type a bid from "4 ones" up, "liar" or "help".`)
	assert.Contains(t, prompt("1 two", "3 fives"), `Type a bid from "3 sixes" up,`)
	assert.Contains(t, prompt("1 two", "8 fives"), `Type a bid from "8 sixes" up,`)
	assert.Contains(t, prompt("1 two", "8 sixes"), `Type "liar" or "help".`)
}

func TestThePromptAlsoShowsAHigherBidOfFewerDice(t *testing.T) {
	for rules, want := range map[string]string{
		"perudo":                          `"5 sixes" or "3 ones"`,
		"perudo raise=wild-double-strict": `"5 sixes" or "3 ones"`,
		"wild=2 raise=wild-over-half":     `"5 sixes" or "3 twos"`,
		"raise=face-first":                `"6 fives" or "1 six"`,
		"wild=1 raise=wild-highest":       `"5 sixes"`,
		"perudo wildBids=never":           `"5 sixes"`,
	} {
		g := played(t, rules, [][]liarsdice.Face{{2, 2, 4}, {1, 1, 1, 1, 1}}, "5 fives")
		assert.Contains(t, shown(func(term terminal) { term.showChoices(g.View(1)) }), "Type a bid from "+want+` up, "liar"`, rules)
	}
	assert.Contains(t, output(t, "2 4\n", "-seed", "3", "-rules", "perudo"), `a bid from "5 sixes" or "3 ones" up`)
}

func TestTheRevealSaysWhatBecameOfEachPlayer(t *testing.T) {
	reveal := func(rules string, moves ...string) string {
		v := played(t, rules, [][]liarsdice.Face{{2, 5}, {2}, {3, 3}}, moves...).View(0)
		return shown(func(term terminal) { term.showReveal(*v.LastRound, v) })
	}
	const twos = "\n    red    [2] 5\n    blue   [2]\n    green   3  3\n  The bid was 2 twos, and the table had 2.\n"
	assert.Equal(t, twos+"  blue lost a last die and went out.\n", reveal("", "2 twos", "liar"))
	assert.Equal(t, twos+"  Spot on!\n  blue won a die back.\n", reveal("spotOn=calza", "2 twos", "calza"))
	assert.Equal(t, twos+"  Spot on!\n  red lost a die.\n  green lost a die.\n", reveal("spotOn=others-lose", "2 twos", "spot on"))
	assert.Equal(t, "\n    red     2  5\n    blue    2\n    green   3  3\n  red went out.\n", reveal("", "resign"))
	assert.NotContains(t, reveal("", "resign", "resign"), "red")
}

func TestARoundStartsWithItsSpecialRule(t *testing.T) {
	hands := [][]liarsdice.Face{{2, 5}, {2}, {3, 3}}
	for rules, want := range map[string][2]string{
		"perudo":                       {"1s are wild.", "the opening bid fixes the face."},
		"perudo palifico=one-die-free": {"1s are wild.", "only a player with one die may change the face."},
		"perudo wildBids=never":        {"1s are wild, and cannot be bid.", "Nothing is wild"},
		"perudo wildBids=no-opening":   {"1s are wild, and cannot open the round.", "Nothing is wild"},
	} {
		for i, g := range []liarsdice.Game{played(t, rules, hands), played(t, rules, hands, "5 sixes", "liar")} {
			assert.Contains(t, shown(func(term terminal) { require.NoError(t, term.catchUp(g, 0)) }), want[i])
		}
	}
}

func TestTheTerminalSaysWhenWildsSwitchOff(t *testing.T) {
	const rules, off = "wild=1 wildUntilBid=true", "1s are no longer wild in this round.\n"
	assert.Contains(t, output(t, "1 1\n", "-rules", rules), "You: 1 one\n"+off)

	resumed := played(t, rules, [][]liarsdice.Face{{2, 5}, {2, 3}}, "1 two", "2 ones", "3 ones")
	assert.Equal(t, "\nRound 1. Dice: red 2, blue 2.\n1s are wild.\n  red: 1 two\n  blue: 2 ones\n"+off+"  red: 3 ones\n",
		shown(func(term terminal) { require.NoError(t, term.catchUp(resumed, 0)) }))
}

func TestNamesFromAFileStayText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.json")
	g, err := liarsdice.New(liarsdice.Config{Players: []string{"\x1b[2J", "%d\n"}})
	require.NoError(t, err)
	require.NoError(t, save(path, g))
	out := output(t, "", "-watch", "-save", path)
	assert.Contains(t, out, `"\x1b[2J" 5, "%d\n" 5`)
	assert.NotContains(t, out, "\x1b")
}
