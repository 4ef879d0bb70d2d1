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

func TestEveryRecipePlaysAWholeGame(t *testing.T) {
	page, err := os.ReadFile("rules.md")
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "## Recipes")
	recipes := regexp.MustCompile("(?m)^\\| ([^|]+) \\| `([^`]+)` \\|").FindAllStringSubmatch(section, -1)
	require.Len(t, recipes, 7)
	for _, recipe := range recipes {
		t.Run(recipe[1], func(t *testing.T) {
			rules, err := liarsdice.ParseRules(recipe[2])
			require.NoError(t, err)
			g, err := liarsdice.New(liarsdice.Config{Players: []string{"a", "b", "c", "d"}, Rules: rules, RNG: liarsdice.Seeded(1)})
			for random := rand.New(rand.NewPCG(1, 2)); err == nil && !g.Over(); {
				legal := g.LegalMoves(g.Turn())
				g, err = g.Apply(legal.At(random.IntN(legal.Len())))
			}
			require.NoError(t, err)
			assert.NoError(t, g.Record().Verify(liarsdice.Seeded(1)))
		})
	}
}
