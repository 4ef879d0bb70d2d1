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

// block returns a page's first code block in a language.
func block(t *testing.T, page, language string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	_, rest, found := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), "```"+language+"\n")
	require.True(t, found)
	code, _, _ := strings.Cut(rest, "```")
	return code
}

func TestTheREADMEsProgramPrintsWhatItSays(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil {
		t.Skip("there is no go command to run")
	}
	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, []byte(block(t, "../README.md", "go")), 0o600))
	out, err := exec.Command(goTool, "run", file).CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, block(t, "../README.md", "text"), string(out))
}

func TestTheSampleRecordVerifiesAndGivesTheSampleView(t *testing.T) {
	rec, err := liarsdice.ReadRecord(strings.NewReader(block(t, "replay.md", "json")))
	require.NoError(t, err)
	assert.NoError(t, rec.Verify(liarsdice.Seeded(1)))
	g, err := liarsdice.Replay(rec, nil)
	require.NoError(t, err)
	view, err := json.Marshal(g.View(1))
	require.NoError(t, err)
	assert.JSONEq(t, block(t, "frontends.md", "json"), string(view))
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
