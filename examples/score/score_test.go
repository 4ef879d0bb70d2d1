package score

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/liarsdice/liarsdice"
)

// The obvious loop, on LegalMoves(g.Turn()), never makes a forfeit or a calza out of
// turn, and so misses every fault that needs one. drawMove makes both. Checking after
// every move lets rapid shrink a failure, often to a few moves.
//
// rapid plays 100 games for each set of rules, and those can miss a rare ending, such
// as a shared place. To play more, run RAPID_CHECKS=1000 go test -count=1.
func TestTheScoreboardIsRightAfterEveryMove(t *testing.T) {
	worth := map[liarsdice.Action]int{liarsdice.ActionChallenge: 1, liarsdice.ActionSpotOn: 3}
	for _, rules := range []liarsdice.Rules{{}, liarsdice.Perudo(), {SpotOn: liarsdice.OthersLose}} {
		t.Run(rules.Text(), rapid.MakeCheck(func(t *rapid.T) {
			g := drawStart(t, rules)
			defer func() { t.Log(transcript(g)) }() // shown if the test fails or panics
			want := make([]int, len(g.Players()))
			for !g.Over() {
				m := drawMove(t, g)
				next, err := g.Apply(m)
				require.NoError(t, err)
				// This count never reads Rounds, so it cannot share a mistake with the
				// scoreboard: a call was right if the caller lost no die.
				if m.Action == liarsdice.ActionForfeit {
					want[m.Seat] = 0
				} else if next.Player(m.Seat).Dice >= g.Player(m.Seat).Dice {
					want[m.Seat] += worth[m.Action]
				}
				g = next
				require.Equal(t, want, scoreboard(g))
			}
		}))
	}
}

// To pin a whole game, compare its transcript: that is far easier to read than its JSON.
func TestAScriptedGameHasItsTranscriptAndPoints(t *testing.T) {
	const red, blue, green = 0, 1, 2
	g, err := liarsdice.New(liarsdice.Config{
		Players:   []string{"red", "blue", "green"},
		Rules:     liarsdice.Perudo(),
		StartDice: []int{2, 2, 1},
		RNG: liarsdice.Scripted(
			[][]liarsdice.Face{{4, 4}, {1, 6}, {3}},
			[][]liarsdice.Face{{2, 5}, {3, 3}, {2, 6}},
			[][]liarsdice.Face{{5}, {1, 4}, {2, 2}},
			[][]liarsdice.Face{{6}, nil, {3, 5}},
		),
	})
	require.NoError(t, err)
	defer func() { t.Log(transcript(g)) }()

	g, err = g.Apply(
		typed(t, red, "3 fours"), typed(t, green, "calza"),
		typed(t, green, "2 twos"), typed(t, red, "3 fives"), typed(t, blue, "challenge"),
		typed(t, blue, "forfeit"), typed(t, red, "1 six"),
	)
	require.NoError(t, err)
	assert.Equal(t, `rules: perudo
round 1: "red" [4 4] "blue" [1 6] "green" [3] | "red" opens | #1 "red" 3 fours | #2 "green" spot on | counted 3, dice left [2 2 2]
round 2: "red" [2 5] "blue" [3 3] "green" [2 6] | "green" opens | #3 "green" 2 twos | #4 "red" 3 fives | #5 "blue" challenge | counted 1, dice left [1 2 2]
round 3: "red" [5] "blue" [1 4] "green" [2 2] | "red" opens their palifico round | #6 "blue" forfeit | counted 0, dice left [1 0 2]
round 4: "red" [6] "blue" [] "green" [3 5] | "red" opens | #7 "red" 1 six | "green" to move
`, transcript(g))
	assert.Equal(t, []int{0, 0, 3}, scoreboard(g))
}

// Blue reports that going out cost it a point. The record shows that blue forfeited,
// so go back to move 1, and play on until blue loses its last die in a challenge.
func TestAPlayerWhoGoesOutInAChallengeKeepsTheirPoints(t *testing.T) {
	const red, blue = 0, 1
	report, err := os.ReadFile("testdata/report.json")
	require.NoError(t, err)
	rec, err := liarsdice.ReadRecord(bytes.NewReader(report))
	require.NoError(t, err)
	g, err := liarsdice.Replay(rec, nil)
	require.NoError(t, err)
	defer func() { t.Log(transcript(g)) }()
	g, ok := g.At(1)
	require.True(t, ok, "the report has no such move")

	// Cut the record here, or its later hands would silently win over the script. A
	// script counts from round 1, so pad it with a nil for each round of the cut record.
	// A cut just after a round ends keeps the next round's hands: to script those, stop
	// one move earlier.
	cut := g.Record()
	script := make([][][]liarsdice.Face, len(cut.Rounds))
	script = append(script, [][]liarsdice.Face{{5}, {2}})
	g, err = liarsdice.Replay(cut, liarsdice.Scripted(script...))
	require.NoError(t, err)

	g, err = g.Apply(typed(t, blue, "challenge"), typed(t, red, "1 five"), typed(t, blue, "challenge"))
	require.NoError(t, err)
	assert.Zero(t, g.Player(blue).Dice, "blue's dice")
	assert.Equal(t, []int{0, 1}, scoreboard(g))
}
