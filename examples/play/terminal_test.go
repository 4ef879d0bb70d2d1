package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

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
	assert.Equal(t, dice+"You may bid 1 to 8 ones, twos, threes, fours, fives or sixes.\n"+
		`Type a bid (such as "1 one") or "help".`+"\n", prompt())
	// 3 fours needs two of the five unseen dice. None, one and two have 40%, 40% and 16%.
	assert.Contains(t, prompt("1 two", "3 fours"), dice+"The bid is 3 fours: 20% to hold, 16% to be exact.\n")
	assert.Contains(t, prompt("1 two", "3 sixes"), `Type a bid (such as "4 ones"), "liar" or "help".`)
	assert.Contains(t, prompt("1 two", "8 fours"), "You may bid 8 fives or sixes.\n")
	assert.Contains(t, prompt("1 two", "8 sixes"), "to be exact.\n"+`Type "liar" or "help".`)
}

func TestThePromptPutsFacesThatShareARangeTogether(t *testing.T) {
	assert.Contains(t, output(t, "2 2\n3 6\n", "-seed", "1", "-players", "2", "-rules", "perudo raise=wild-double-strict"),
		"You may bid 2 sixes, 1 to 10 ones, or 3 to 10 fives.\n"+`Type a bid (such as "2 sixes"), "liar" or "help".`)

	for _, c := range []struct{ rules, standing, want string }{
		{"classic", "2 fives", "2 to 10 sixes, or 3 to 10 ones, twos, threes, fours or fives"},
		{"raise=face-first", "2 fives", "3 to 10 fives, or 1 to 10 sixes"},
		{"raise=quantity-or-face", "1 four", "1 five or six, or 2 to 10 fours"},
		{"wild=1 raise=wild-highest", "2 fives", "2 to 10 sixes or ones, or 3 to 10 twos, threes, fours or fives"},
		{"wild=1 raise=wild-half", "5 ones", "6 to 10 ones"},
	} {
		g := played(t, c.rules, [][]liarsdice.Face{{1, 2, 3, 4, 5}, {2, 3, 4, 5, 6}}, c.standing)
		assert.Contains(t, shown(func(term terminal) { term.showChoices(g.View(1)) }), "You may bid "+c.want+".\n", c.rules)
	}
}

func TestTheOnlyBidOnAFaceCanBeTypedAsItIsAdvised(t *testing.T) {
	out := output(t, "2 2\n3 6\nbid 2 sixes\n", "-seed", "1", "-players", "2", "-rules", "perudo raise=wild-double-strict")
	assert.Contains(t, out, "the quantity and the face: bid 2 sixes.\n>   You: 2 sixes\n")
}

func TestThePromptNamesExactlyTheLegalBids(t *testing.T) {
	for raise := range strings.FieldsSeq(raiseRules) {
		t.Run(raise, rapid.MakeCheck(func(t *rapid.T) {
			wild := rapid.IntRange(1, 3).Draw(t, "wild")
			option := rapid.SampledFrom([]string{
				"", "sides=3", "wildBids=never", "minOpening=one-per-player", "palifico=face-locked", "palifico=one-die-free",
			}).Draw(t, "option")
			rules, err := liarsdice.ParseRules(fmt.Sprintf("dicePerPlayer=2 raise=%s wild=%d %s", raise, wild, option))
			require.NoError(t, err)
			g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue", "green"}, Rules: rules, RNG: liarsdice.Seeded(1)})
			require.NoError(t, err)
			for !g.Over() {
				legal := g.LegalMoves(g.Turn())
				var want []liarsdice.Bid
				for m := range legal.All() {
					if m.Action == liarsdice.ActionBid {
						want = append(want, m.Bid)
					}
				}
				prompt := shown(func(term terminal) { term.showChoices(g.View(g.Turn())) })
				require.ElementsMatch(t, want, bidsNamed(t, prompt), prompt)

				g, err = g.Apply(legal.At(rapid.IntRange(0, legal.Len()-1).Draw(t, "move")))
				require.NoError(t, err)
			}
		}))
	}
}

// A group of bids in a prompt, such as "2 sixes" or "3 to 10 fours or fives".
var bidGroup = regexp.MustCompile(`(?:(\d+) to )?(\d+) ((?:(?:one|two|three|four|five|six)e?s?(?:, | or )?)+)`)

// bidsNamed reads a prompt as a player would, and returns every bid that it offers.
func bidsNamed(t *rapid.T, prompt string) (bids []liarsdice.Bid) {
	_, offer, _ := strings.Cut(prompt, "You may bid ")
	offer, _, _ = strings.Cut(offer, "\n")
	for _, group := range bidGroup.FindAllStringSubmatch(offer, -1) {
		least, err := strconv.Atoi(cmp.Or(group[1], group[2]))
		require.NoError(t, err)
		most, err := strconv.Atoi(group[2])
		require.NoError(t, err)
		for face := range strings.FieldsSeq(strings.ReplaceAll(group[3], " or ", " ")) {
			for quantity := least; quantity <= most; quantity++ {
				bid, err := liarsdice.ParseBid(fmt.Sprint(quantity, " ", face))
				require.NoError(t, err)
				bids = append(bids, bid)
			}
		}
	}
	return bids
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
