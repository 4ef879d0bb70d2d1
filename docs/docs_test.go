// These tests keep the code in the manual true.
package docs_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

func TestTheREADMEsProgramPrintsWhatItSays(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil {
		t.Skip("there is no go command to run")
	}
	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, []byte(blocks(t, "../README.md", "go")[0]), 0o600))
	out, err := exec.Command(goTool, "run", file).CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, blocks(t, "../README.md", "text")[0], string(out))
}

func TestTheSampleRecordVerifiesAndGivesTheViewAndRefusalShown(t *testing.T) {
	rec, err := liarsdice.ReadRecord(strings.NewReader(blocks(t, "replay.md", "json")[0]))
	require.NoError(t, err)
	assert.NoError(t, rec.Verify(liarsdice.Seeded(1)))
	g, err := liarsdice.Replay(rec, nil)
	require.NoError(t, err)
	written, err := json.Marshal(g.Record())
	require.NoError(t, err)
	assert.JSONEq(t, blocks(t, "replay.md", "json")[0], string(written))
	view, err := json.Marshal(g.View(1))
	require.NoError(t, err)
	assert.JSONEq(t, blocks(t, "frontends.md", "json")[0], string(view))

	var refusal *liarsdice.MoveError
	_, err = g.Bid(1, liarsdice.Bid{Quantity: 10, Face: 2})
	require.ErrorAs(t, err, &refusal)
	body, err := json.Marshal(refusal)
	require.NoError(t, err)
	assert.JSONEq(t, blocks(t, "frontends.md", "json")[1], string(body))
}

// recipes returns the rules text of each recipe, by the name of its table.
func recipes(t *testing.T) map[string]string {
	t.Helper()
	page, err := os.ReadFile("rules.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "## Recipes")
	texts := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| ([^|]+) \\| `([^`]+)` \\|").FindAllStringSubmatch(section, -1) {
		texts[row[1]] = row[2]
	}
	require.Len(t, texts, 10)
	return texts
}

func TestCachitoAndDudoHaveObligarAndNeedOverHalfForOnes(t *testing.T) {
	for _, table := range []string{"Cachito (Peru)", "Dudo (Chile)"} {
		rules := recipes(t)[table]
		g, err := play(t, rules+" dicePerPlayer=2", "6 sixes", "dudo")
		require.NoError(t, err)
		assert.True(t, g.View(0).Palifico, table)

		_, err = play(t, rules, "6 fives", "4 ones")
		assert.NoError(t, err, table)
		_, err = play(t, rules, "6 fives", "3 ones")
		assert.ErrorIs(t, err, liarsdice.ErrBidTooLow, table)
		_, err = play(t, strings.Replace(rules, "wild-over-half", "wild-half", 1), "6 fives", "3 ones")
		assert.NoError(t, err, table)
	}
}

func TestDudoBarsOpeningOnOnesAndCachitoDoesNot(t *testing.T) {
	_, err := play(t, recipes(t)["Cachito (Peru)"], "2 ones")
	assert.NoError(t, err)
	dudo := recipes(t)["Dudo (Chile)"]
	_, err = play(t, dudo, "2 ones")
	assert.ErrorIs(t, err, liarsdice.ErrFaceBarred)
	_, err = play(t, dudo+" dicePerPlayer=2", "6 sixes", "dudo", "1 one")
	assert.NoError(t, err, "a player with one die opens on ones in a palifico round")
	_, err = play(t, dudo+" dicePerPlayer=1", "1 one")
	assert.ErrorIs(t, err, liarsdice.ErrFaceBarred, "but in no other")
}

func TestOnlyTheBoxBarsARaiseOfBothQuantityAndFace(t *testing.T) {
	_, err := play(t, recipes(t)["Perudo, as widely played"], "5 fours", "6 fives", "7 twos")
	assert.NoError(t, err)
	box := recipes(t)["Perudo, as in the box"]
	_, err = play(t, box, "5 fours", "6 fives")
	assert.ErrorIs(t, err, liarsdice.ErrBidTooHigh)
	_, err = play(t, box, "5 fours", "5 fives", "6 fives", "3 ones")
	assert.NoError(t, err)
}

func TestTwoBidsAfterFourFoursTellThePerudoRaisesApart(t *testing.T) {
	for raise, want := range map[string]struct{ threes, fives error }{
		"wild-double":             {nil, nil},
		"wild-double-never-lower": {liarsdice.ErrFaceBarred, nil},
		"wild-double-strict":      {liarsdice.ErrFaceBarred, liarsdice.ErrBidTooHigh},
	} {
		_, err := play(t, "perudo raise="+raise, "4 fours", "5 threes")
		assert.ErrorIs(t, err, want.threes, raise)
		_, err = play(t, "perudo raise="+raise, "4 fours", "5 fives")
		assert.ErrorIs(t, err, want.fives, raise)
	}
}

func TestTheBarGameCountsOnesButTakesNoBidOnThem(t *testing.T) {
	g, err := play(t, recipes(t)["The bar game, where ones are wild and cannot be bid"], "2 twos", "3 ones")
	assert.ErrorIs(t, err, liarsdice.ErrFaceBarred)
	assert.Equal(t, liarsdice.Face(1), g.View(0).Wild)
}

func TestMaxPlayersLiftsTheLimitOfARecipe(t *testing.T) {
	for name, text := range recipes(t) {
		most := 5
		if strings.HasPrefix(name, "Perudo") {
			most = 6
		}
		_, err := start(t, text, most)
		assert.NoError(t, err, name)
		_, err = start(t, text, most+1)
		assert.ErrorIs(t, err, liarsdice.ErrInvalidConfig, name)
		_, err = start(t, text+" maxPlayers=8", 8)
		assert.NoError(t, err, name)
	}
}

func TestEveryRecipePlaysAWholeGame(t *testing.T) {
	for name, text := range recipes(t) {
		t.Run(name, func(t *testing.T) {
			g, err := start(t, text, 4)
			for random := rand.New(rand.NewPCG(1, 2)); err == nil && !g.Over(); {
				legal := g.LegalMoves(g.Turn())
				g, err = g.Apply(legal.At(random.IntN(legal.Len())))
			}
			require.NoError(t, err)
			assert.NoError(t, g.Record().Verify(liarsdice.Seeded(1)))
		})
	}
}
